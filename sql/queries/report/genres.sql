-- One row per genre among the largest, with the trimean and quartiles of its distinct lyrics' values.
with genre_lyrics as (
    select song_genres.genre, family_lns(value) as value
    from song_values
    join song_genres using (song_id)
    join songs using (song_id)
    semi join public_cells on public_cells.genre = songs.genre
    where value is not null
    group by song_genres.genre, family_id
)

select
    genre,
    count(*) as lyrics,
    trimean(value) as value,
    quantile_cont(value, 0.25) as q1,
    quantile_cont(value, 0.75) as q3
from genre_lyrics
group by genre
order by lyrics desc, genre
limit $limit
