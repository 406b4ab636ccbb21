-- One row per lyric, with its score. A page that is no song has a negative id.
select
    lyric_id,
    song_status(lyric_id < 0, words, rejection, lns) as status,
    words,
    unique_words,
    idf_q1,
    idf_median,
    idf_q3,
    idf_trimean,
    lns
from lyric_lookups
