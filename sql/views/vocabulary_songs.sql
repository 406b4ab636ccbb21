-- One row per song that may count towards its artist's vocabulary: it passed the filters, and nobody else recorded it.
-- Of a work's versions, that with the least `precedence` counts: the barest title, then the most words.
with lyrics as (
    select song_id, artist_key, title, lyric_id, words, coalesce(family_id, lyric_id) as family_id
    from named_songs
    join lyric_quartiles using (lyric_id)
    left join lyric_families using (lyric_id)
    where artist_key is not null and rejection is null
),

exclusive_families as (
    select family_id
    from lyrics
    group by family_id
    having min(artist_key) = max(artist_key)
)

select
    song_id,
    artist_key,
    coalesce(work_id, family_id) as work_id,
    {'lyric_id': lyric_id, 'words': words, 'fingerprint': fingerprint} as lyric,
    (length(title), -words, fingerprint) as precedence
from lyrics
semi join exclusive_families using (family_id)
join lyric_bags using (lyric_id)
left join family_works using (family_id)
