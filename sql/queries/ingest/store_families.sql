insert into lyric_families
select unnest(list(lyric_id)) as lyric_id, min(lyric_id) as family_id
from heads
group by head
having count(*) > 1
