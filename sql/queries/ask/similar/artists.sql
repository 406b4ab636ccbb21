-- One row per artist with a scored lyric of their own.
select artist, lyrics, lns, scores
from artist_distributions
order by artist
