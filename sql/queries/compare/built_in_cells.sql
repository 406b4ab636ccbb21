-- One row per scored song, with the named one of the things that lnsdb knows better than a plain column does.
-- Length is on a scale of ratios, and an album is its artist's.
with known as (
    select
        song_id,
        genre_key as genre,
        album || coalesce(' (' || artist || ')', '') as album,
        ln(words) as length,
        (coalesce(chart_years.year, scored_songs.year) // 10 * 10) || 's' as decade
    from scored_songs
    join lyric_statistics using (lyric_id)
    left join chart_years using (song_id)
)

select song_id, columns(lambda name: name = $name)
from known
