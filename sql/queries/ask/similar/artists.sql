select artist, lyrics, lns, scores
from artist_distributions
where (lyrics >= $min_lyrics and lns between $min_lns and $max_lns) or list_contains($given, artist)
order by artist
