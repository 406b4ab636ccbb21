delete from measured_artists
where (artist_key, song_id, fingerprint_sum) not in (
    select (artist_key, song_id, fingerprint_sum) from artist_opening_ends
)
