-- One row per artist with ten or more lyrics that nobody else recorded (Ellis et al. 2015, section 5).
select artist, lyrics, lns
from artist_catalogues
where lyrics >= 10
