-- One row per song whose tags came with a release and still hold.
select song_id, subjects
from current_tags
semi join (from tags where is_released) using (song_id)
