-- One row per labelled song that has words, in an order that does not depend on how songs were loaded.
with labels as (
    select song_id, list(subject order by subject) as subjects from subject_labels group by song_id
),

interpreted as (
    select song_id, count(*) as interpretations from interpretations group by song_id
)

select
    song_id,
    subjects,
    coalesce(family_id, lyric_id) as family_id,
    artist_key,
    title,
    coalesce(interpretations, 0) as interpretations
from labels
join named_songs using (song_id)
join (select song_id, text_hash from songs) using (song_id)
semi join song_texts using (song_id)
left join lyric_families using (lyric_id)
left join interpreted using (song_id)
where lyric_id is not null
order by text_hash, song_id
