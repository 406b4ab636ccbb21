-- One row per song with words that the model has not tagged as it now is. Songs without a text keep a release's tags.
select song_id, inputs_hash
from tag_inputs
semi join song_texts using (song_id)
semi join (select song_id from songs where lyric_id is not null) using (song_id)
anti join excluded_songs using (song_id)
anti join tags using (song_id, inputs_hash)
where inputs_hash is not null
order by song_id
