-- One row per distinct lyric that passed the filters. Its value is null while it is uncalibrated.
with lyric_values as (
    select lyric_id, family_lns(value) as value
    from song_values
    join songs using (song_id)
    group by lyric_id
)

select unique_words, idf_trimean, value
from lyric_scores
left join lyric_values using (lyric_id)
