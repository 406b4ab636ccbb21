select artist, lyrics, lns, scores
from artist_distributions
where lyrics >= $min_lyrics or list_contains($given, artist)
order by artist
