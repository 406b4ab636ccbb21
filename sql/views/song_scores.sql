-- One row per record loaded, with its lexical novelty score or the reason why it has none.
select
    song_id,
    external_id,
    artist,
    title,
    album,
    year,
    genre,
    lyric_id,
    case when is_excluded then 'excluded' else song_status(not_a_lyric, words, rejection, lns) end as status,
    unique_words,
    idf_trimean,
    lns,
    artist_credit
from named_songs
left join lyric_quartiles using (lyric_id)
left join lyric_percentiles using (lyric_id)
