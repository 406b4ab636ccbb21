-- One row per step from the records loaded to the lyrics and artists scored. The step 'excluded' is there if any song is.
with counts as (
    select
        count(*) as records,
        count(*) filter (status = 'excluded') as excluded,
        count(*) filter (status = 'empty') as empty,
        count(*) filter (status = 'not_a_lyric') as not_a_lyric,
        count(*) filter (status = 'not_english') as not_english,
        count(*) filter (status = 'too_short') as too_short,
        count(*) filter (status = 'uncalibrated') as uncalibrated,
        count(*) filter (status = 'scored') as scored
    from song_scores
)

select (row_number() over (order by place))::integer as step, stage, count
from counts, (
    values
        (1, 'records', records),
        (2, 'excluded', excluded),
        (3, 'empty', empty),
        (4, 'not_a_lyric', not_a_lyric),
        (5, 'not_english', not_english),
        (6, 'too_short', too_short),
        (7, 'uncalibrated', uncalibrated),
        (8, 'scored', scored),
        (9, 'distinct_lyrics', (select count(*) from lyric_percentiles anti join excluded_lyrics using (lyric_id))),
        (10, 'lyric_families', (select count(distinct family_id) from scored_songs)),
        (11, 'artists', (select count(*) from artist_scores))
) as steps (place, stage, count)
where stage <> 'excluded' or excluded > 0
order by step
