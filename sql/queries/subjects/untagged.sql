-- One row per taggable song that has no tags yet.
select song_id, inputs_hash
from taggable
anti join subject_tags using (song_id)
order by song_id
