-- An artist's rows of exclusive_lyrics, each with one of its songs, from the plainest up.
with own_songs as (
    select family_id, arg_min((song_id, title, lyric_id), (title is null, song_id)) as song
    from scored_songs
    where artist_key = $artist_key
    group by family_id
)

select song[1] as song_id, song[2] as title, song[3] as lyric_id, lns
from exclusive_lyrics
join own_songs using (family_id)
order by lns, song_id
