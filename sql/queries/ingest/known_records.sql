-- One row per incoming record that an earlier load of the same path holds unchanged.
-- Data frames share a label in place of a path, so only a record with a name is known by it.
select incoming.row, min(song_id) as song_id
from songs
join sources using (load_id, source)
join incoming using (record_key, path)
where path not like '<%' or coalesce(incoming.external_id, incoming.title) is not null
group by incoming.row
