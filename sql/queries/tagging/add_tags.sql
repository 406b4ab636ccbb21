-- Store a batch of tags, but for songs that another process has removed meanwhile.
insert into tags by name
select *, false as is_released
from tagged
semi join songs using (song_id)
