-- The highest or lowest scored songs. An artist's near-identical versions of a song show once.
with ranked as (
    select arg_min(song_id, (title is null, if($lowest, lns, -lns), song_id)) as song_id
    from scored_songs
    group by family_id, artist_key
)

select song_id, artist, title, album, year, genre, unique_words, idf_trimean, lns
from song_scores
semi join ranked using (song_id)
order by if($lowest, lns, -lns), if($lowest, idf_trimean, -idf_trimean), song_id
limit $limit
