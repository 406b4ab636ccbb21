-- One row per lyric, with its score. The parameter lists the lyric_ids of pages that are no song.
select
    lyric_id,
    song_status(list_contains($1::bigint[], lyric_id), words, rejection, lns) as status,
    words,
    unique_words,
    idf_q1,
    idf_median,
    idf_q3,
    idf_trimean,
    lns
from lyric_lookups
