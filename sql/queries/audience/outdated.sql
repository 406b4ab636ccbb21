-- One row per song whose stored audience is missing or no longer holds. lyric_id is NULL if it should have none.
with wanted as (
    select
        song_id, lyric_id, text_hash, artist, title,
        text_hash is null and song_id in (select song_id from released_explicit_songs) as was_released_explicit
    from songs
    where lyric_id is not null
)

select song_id, wanted.lyric_id, wanted.text_hash, wanted.artist, wanted.title, was_released_explicit
from wanted
full join stored_audience as stored using (song_id)
where wanted.lyric_id is distinct from stored.lyric_id
    or wanted.text_hash is distinct from stored.text_hash
    or wanted.artist is distinct from stored.artist
    or wanted.title is distinct from stored.title
    or (was_released_explicit and not stored.explicit)
order by song_id
