insert into lyric_percentiles
select lyric_id, lns
from lyric_lookups
where lyric_id >= $first_lyric_id and lns is not null
order by lyric_id
