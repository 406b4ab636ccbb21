-- One row per song, with a checksum of its text and its bag of words. Both are hashes already, so no row needs an MD5.
select song_id, artist, title, xor(coalesce(text_hash, 0), coalesce(fingerprint >> 1, 0))::ubigint as lyric_hash
from songs
left join lyric_bags using (lyric_id)
