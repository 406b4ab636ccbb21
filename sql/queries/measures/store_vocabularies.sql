insert into measures_of_artists by name
select artist_key, vocabulary, low_vocabulary, high_vocabulary, inputs_hash
from vocabularies
join inputs using (artist_key)
