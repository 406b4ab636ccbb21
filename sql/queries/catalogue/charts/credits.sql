-- One row per matched pair, with the song's artists as they were credited.
select matches.position, song_id, artist as credit
from matches
join songs using (song_id)
