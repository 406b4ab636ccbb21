-- One row per wanted row whose song another collection holds or brings too.
with holders as (
    select song_id, record_id from placed
    union
    select song_id, record_id from records where not is_release
)

select row_id, source, song_id
from placed
semi join (select song_id from holders group by song_id having count(*) > 1) using (song_id)
