-- One row per year in which one artist has five lyrics or more, and over half of all.
with counts as (
    select year, artist, count(distinct family_id) as lyrics
    from scored_songs
    where year is not null
    group by year, artist
)

select year, artist, lyrics, sum(lyrics) over (partition by year) as year_lyrics
from counts
qualify artist is not null and lyrics >= 5 and lyrics * 2 > year_lyrics and count(distinct artist) over () > 1
order by lyrics desc, year
