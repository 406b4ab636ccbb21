-- How many of the synced songs other collections have too, and one of those collections.
with synced as (
    select song_id, record_id from placed
    union
    select song_id, record_id from records semi join gone using (record_id)
)

select count(distinct song_id), min(coalesce(collection, path))
from records
semi join synced using (song_id)
anti join synced using (record_id)
