-- The stored vectors of all songs that have one.
select song_id, step, steps
from stored_vectors
where step > 0 and song_id not in (select song_id from excluded_songs)
