-- One row per artist with ten or more lyrics of their own among the chosen songs, scored as in artist_scores.
-- A share is a mean, since the trimean of yes and no is nearly always no. An artist's year is their median one.
with chosen_lyrics as (
    select family_id, min(rank) as rank, family_lns(value) as value, min(named_songs.year) as year, list(song_id) as ids
    from chosen
    join song_values using (song_id)
    join named_songs using (song_id)
    where artist is not null
    group by family_id
)

select
    artist as unit,
    null::bigint as entry,
    min(rank) as rank,
    if($is_share, avg(value), trimean(value)) as value,
    count(value) as lyrics,
    quantile_disc(year, 0.5) as year,
    artist,
    flatten(list(ids)) as song_ids
from chosen_lyrics
join exclusive_lyrics using (family_id)
group by artist
having count(value) >= 10
