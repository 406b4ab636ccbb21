-- One row per distinct lyric that passed the filters, with its lexical novelty score.
select lyric_id, words, unique_words, idf_q1, idf_median, idf_q3, idf_trimean, lns
from lyric_quartiles
left join lyric_percentiles using (lyric_id)
anti join excluded_lyrics using (lyric_id)
where rejection is null
