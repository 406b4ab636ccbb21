-- One row per artist with ten or more lyrics of their own among the chosen songs, scored as in artist_scores.
with chosen_lyrics as (
    select family_id, min(rank) as rank, family_lns(value) as value
    from chosen
    join song_values using (song_id)
    join named_songs using (song_id)
    where artist is not null
    group by family_id
)

select artist as unit, null::bigint as entry, min(rank) as rank, trimean(value) as value, count(value) as lyrics
from chosen_lyrics
join exclusive_lyrics using (family_id)
group by artist
having count(value) >= 10
