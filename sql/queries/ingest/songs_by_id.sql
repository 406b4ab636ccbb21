-- One row per song that has one of these ids.
select song_id, external_id, artist, title
from songs
where song_id in (select unnest($song_ids::bigint[])) or external_id in (select unnest($external_ids::varchar[]))
order by song_id
