-- The artists who have a vocabulary, with the LNS of the same choice of songs.
select artist, vocabularies.lyrics, lns, words, vocabulary, low_vocabulary, high_vocabulary
from vocabularies
join (select distinct key as artist_key, name as artist from names where kind = 'artist') using (artist_key)
join artists using (artist)
