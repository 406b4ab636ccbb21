-- One row per spelling of one kind of name, with the spelling that is shown for it. The best formed come first.
select spelling, name
from names
where kind = $kind
order by rank desc, spelling
