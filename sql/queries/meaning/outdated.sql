-- One row per song whose stored vector is missing or no longer holds. lyric_id is NULL if it should have none.
with wanted as (
    select song_id, lyric_id, title
    from songs
    join lyric_quartiles using (lyric_id)
    where rejection is distinct from 'not_english'
)

select song_id, wanted.lyric_id, wanted.title
from wanted
full join stored_vectors as stored using (song_id)
where wanted.lyric_id is distinct from stored.lyric_id or wanted.title is distinct from stored.title
order by wanted.lyric_id, song_id
