-- One row per song that the model can read and has not tagged as it now is.
select song_id, inputs_hash
from tag_inputs
semi join (from songs where lyric_id is not null) using (song_id)
anti join excluded_songs using (song_id)
anti join tags using (song_id, inputs_hash)
where inputs_hash is not null
    and ($any_language or song_id in (select song_id from stored_vectors where step > 0))
    and (not $needs_texts or song_id in (select song_id from song_texts))
order by song_id
