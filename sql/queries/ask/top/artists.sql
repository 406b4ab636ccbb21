-- The highest or lowest artists, with the scores that their intervals are drawn from.
select artist, lyrics, lns, scores
from artist_distributions
where lyrics >= $min_lyrics and lns between $min_lns and $max_lns
order by if($lowest, lns, -lns), artist
limit $limit
