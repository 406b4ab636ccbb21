-- One row per artist in artist_openings: the song in which their first words end, and a checksum of them all.
select
    artist_key,
    max(song_id) filter (is_last) as song_id,
    sum(fingerprint::hugeint) as fingerprint_sum
from artist_openings
join lyric_bags using (lyric_id)
group by artist_key
