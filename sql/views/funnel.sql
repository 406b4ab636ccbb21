-- One row per step from the records loaded to the lyrics and artists scored.
with counts as (
    select
        count(*) as records,
        count(*) filter (status = 'empty') as empty,
        count(*) filter (status = 'not_a_lyric') as not_a_lyric,
        count(*) filter (status = 'not_english') as not_english,
        count(*) filter (status = 'too_short') as too_short,
        count(*) filter (status = 'uncalibrated') as uncalibrated,
        count(*) filter (status = 'scored') as scored
    from song_scores
)

select step::integer as step, stage, count
from counts, (
    values
        (1, 'records', records),
        (2, 'empty', empty),
        (3, 'not_a_lyric', not_a_lyric),
        (4, 'not_english', not_english),
        (5, 'too_short', too_short),
        (6, 'uncalibrated', uncalibrated),
        (7, 'scored', scored),
        (8, 'distinct_lyrics', (select count(*) from lyric_percentiles)),
        (9, 'lyric_families', (select count(distinct family_id) from scored_songs)),
        (10, 'artists', (select count(*) from artist_scores))
) as steps (step, stage, count)
order by step
