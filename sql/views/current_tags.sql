-- One row per song whose tags still hold, even if it fits no subject.
select song_id, subjects, scores
-- The inputs come first, so that a condition on song_id spares the checksums of the other songs.
from tag_inputs as inputs
join tags using (song_id)
anti join excluded_songs using (song_id)
where tags.inputs_hash = if(is_released, song_hash, inputs.inputs_hash)
