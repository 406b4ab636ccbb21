-- One row per song with words, with the CEFR level of its vocabulary and whether it is explicit.
select
    song_id,
    case when rejection is distinct from 'not_english' then cefr_level(mean_level) end as level,
    explicit,
    case when rejection is distinct from 'not_english' then mean_level end as mean_level
from stored_audience
join lyric_quartiles using (lyric_id)
anti join excluded_songs using (song_id)
