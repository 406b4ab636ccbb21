-- One row per lyric of an artist, with one of its songs, from the plainest up. `lns` is NULL if another artist recorded it too.
with own_songs as (
    select
        family_id,
        arg_min((song_id, title, lyric_id), (title is null, length(title), title, fingerprint, song_id)) as song,
        min(year) as year
    from scored_songs
    join lyric_bags using (lyric_id)
    where artist_key = $artist_key
    group by family_id
)

select song[1] as song_id, song[2] as title, song[3] as lyric_id, year, lns
from own_songs
left join exclusive using (family_id)
order by lns, title, song_id
