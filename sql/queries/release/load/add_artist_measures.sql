insert into measures_of_artists by name
select artist_key, song_id, vocabulary, inputs_hash
from released
join (select distinct key as artist_key, name as artist from names where kind = 'artist') using (artist)
join artist_measure_inputs using (artist_key)
