-- One row per distinct lyric, with the quartiles and trimean of its unique words' IDFs (section 4.1)
-- and the filter that rejects it, if any (section 3.3).
with quartiles as (
    select
        lyric_id,
        words,
        unique_words,
        case
            when dictionary_words * 5 < distinct_words * 4 then 'not_english'
            when unique_words < shortest_length() then 'too_short'
        end as rejection,
        interpolate(idf(q1_below, documents), idf(q1_above, documents), 1, unique_words) as idf_q1,
        interpolate(idf(median_below, documents), idf(median_above, documents), 2, unique_words) as idf_median,
        interpolate(idf(q3_below, documents), idf(q3_above, documents), 3, unique_words) as idf_q3,
        drawn_trimean
    from lyric_statistics
    cross join frequency_table
)

select
    lyric_id,
    words,
    unique_words,
    rejection,
    idf_q1,
    idf_median,
    idf_q3,
    case when rejection is null then (idf_q1 + 2 * idf_median + idf_q3) / 4 end as idf_trimean,
    drawn_trimean
from quartiles
