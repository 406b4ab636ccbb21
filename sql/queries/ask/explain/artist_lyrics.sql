-- One row per lyric of an artist, with one of its songs, and that song's own score.
-- `lns` is NULL if another artist recorded it too, and those come last.
with own_songs as (
    select
        family_id,
        arg_min((song_id, title, lyric_id, lns), (title is null, length(title), title, fingerprint, song_id)) as song,
        min(year) as year
    from scored_songs
    join lyric_bags using (lyric_id)
    where artist_key = $artist_key
    group by family_id
)

select song[1] as song_id, song[2] as title, song[3] as lyric_id, song[4] as song_lns, year, lns
from own_songs
left join exclusive using (family_id)
order by lns is null, song_lns, title, song_id
