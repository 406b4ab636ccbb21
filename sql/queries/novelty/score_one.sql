select
    song_status($not_a_lyric, words, rejection, lns) as status,
    words,
    unique_words,
    idf_q1,
    idf_median,
    idf_q3,
    idf_trimean,
    lns
from lyric_lookups
