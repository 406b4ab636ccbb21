-- One row per song with words that the model has not tagged as it now is. Songs without a text keep a release's tags.
with taggable as (
    select song_id, song_id in (select song_id from song_texts) as has_text
    from songs
    where lyric_id is not null and ($any_language or song_id in (select song_id from stored_vectors where step > 0))
),

released as (
    select song_id from tags join tag_inputs using (song_id) where is_released and tags.inputs_hash = song_hash
)

select song_id, inputs_hash
from tag_inputs
join taggable using (song_id)
anti join excluded_songs using (song_id)
anti join tags using (song_id, inputs_hash)
where inputs_hash is not null and (has_text or not ($needs_texts or song_id in (select song_id from released)))
order by song_id
