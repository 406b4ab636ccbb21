-- The start of each range of ids that a column of songs uses.
select distinct id // $size * $size
from (select columns(lambda name: name = $key) as id from songs)
where id > 0
order by all
