-- One row per genre, with the trimean of its distinct lyrics' scores. A song counts in each genre that it lists.
with genre_lyrics as (
    select song_genres.genre, family_lns(lns) as lns
    from scored_songs
    join song_genres using (song_id)
    group by song_genres.genre, family_id
)

select genre, count(*) as lyrics, trimean(lns) as lns
from genre_lyrics
group by genre
