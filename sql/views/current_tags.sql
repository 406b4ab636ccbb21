-- One row per song whose tags still hold, even if it fits no subject.
select song_id, subjects, scores
from tags
join tag_inputs as inputs using (song_id)
anti join excluded_songs using (song_id)
where tags.inputs_hash = if(is_released, song_hash, inputs.inputs_hash)
