-- One row per distinct lyric, with its LNS looked up in the calibration (section 4.3).
-- A lyric past the longest length is looked up by the median of its draws of that length.
-- lyric_percentiles keeps the results, which spares every other view the look-up.
select
    lyric_id,
    words,
    unique_words,
    rejection,
    idf_q1,
    idf_median,
    idf_q3,
    idf_trimean,
    lns(
        least(unique_words, longest_length()),
        case when rejection is null then coalesce(drawn_trimean, idf_trimean) end
    ) as lns
from lyric_quartiles
