-- One row per folded name whose spellings match a pattern in two ways, if it has songs enough for two.
select scope, folded
from names
where kind = $kind
group by scope, folded
having count(distinct nullif(lower(regexp_extract(tidied, $pattern)), '')) > 1 and coalesce(sum(songs) >= 2 * $fewest, true)
