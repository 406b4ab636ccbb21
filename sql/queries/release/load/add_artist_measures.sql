insert into measured_artists by name
select artist_key, song_id, fingerprint_sum, vocabulary
from released
join (select distinct key as artist_key, name as artist from names where kind = 'artist') using (artist)
join artist_opening_ends using (artist_key)
