-- One row per song whose measures are missing or outdated, with the checksums that they will have.
select song_id, inputs_hash, frequencies_hash
from song_measure_inputs
anti join measures_of_songs using (song_id, inputs_hash, frequencies_hash)
order by song_id
