-- One song's score. Each side is filtered by itself, so that DuckDB reads one row of each.
select
    if($song_id in (from excluded_songs), 'excluded', song_status(not_a_lyric, words, rejection, lns)) as status,
    coalesce(words, 0) as words,
    coalesce(unique_words, 0) as unique_words,
    idf_q1,
    idf_median,
    idf_q3,
    idf_trimean,
    lns
from (select not_a_lyric from songs where song_id = $song_id)
left join (from lyric_quartiles where lyric_id = $lyric_id) on true
left join (select lns from lyric_percentiles where lyric_id = $lyric_id) on true
