-- Give the rows that were not cleaned the lyric of a song with the same text.
update incoming
set lyric_id = holders.lyric_id, not_a_lyric = holders.not_a_lyric
from (select distinct on (text_hash) text_hash, lyric_id, not_a_lyric from songs semi join song_texts using (song_id)) as holders
where incoming.text_hash = holders.text_hash and incoming.not_a_lyric is null
