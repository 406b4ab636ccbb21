-- One row per artist with ten or more lyrics that no other artist in the release recorded.
select artist_id, artist, lyrics, lns
from artist_scores
join release_artists using (artist)
order by artist_id
