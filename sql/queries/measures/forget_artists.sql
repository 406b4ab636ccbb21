delete from measures_of_artists
where (artist_key, inputs_hash) not in (select (artist_key, inputs_hash) from inputs)
