-- One row per labelled song that has words, with or without its text: what a model learns from, and is evaluated on.
with labels as (
    select song_id, list(subject order by subject) as subjects from subject_labels group by song_id
),

interpreted as (
    select
        song_id,
        count(*) as interpretations,
        interpretations_hash(interpretation, rating, load_id, position) as interpretations_hash
    from interpretations
    semi join labels using (song_id)
    group by song_id
)

select
    song_id,
    subjects,
    min(song_id) over (partition by coalesce(family_id, lyric_id)) as first_version,
    artist_key,
    artist_credit,
    title,
    text_hash,
    fingerprint,
    song_id in (select song_id from song_texts) as has_text,
    coalesce(interpretations, 0) as interpretations,
    interpretations_hash
from labels
join named_songs using (song_id)
join (select song_id, text_hash from songs) using (song_id)
join lyric_bags using (lyric_id)
left join lyric_families using (lyric_id)
left join interpreted using (song_id)
