insert into measures_of_artists by name
select artist_key, vocabulary, low_vocabulary, high_vocabulary, inputs_hash
from released
join (select distinct key as artist_key, name as artist from names where kind = 'artist') using (artist)
join artist_measure_inputs using (artist_key)
