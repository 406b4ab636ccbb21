-- One row per artist who has enough of these exclusive lyrics, with their rank in artist_scores.
select artist, rank() over (order by round(trimean(lns), 9) desc) as rank
from exclusive
where artist in (select artist from exclusive group by artist having count(*) >= $min_lyrics)
group by artist
