-- Give the rows that were not cleaned the lyric of a song with the same text, title and choice of prose.
update incoming
set lyric_id = holders.lyric_id, not_a_lyric = holders.not_a_lyric
from (
    select distinct on (text_hash, title, prose) text_hash, coalesce(title, '') as title, prose, lyric_id, not_a_lyric
    from songs
    semi join song_texts using (song_id)
    anti join restored_songs using (song_id)
) as holders
where incoming.text_hash = holders.text_hash
    and coalesce(incoming.title, '') = holders.title
    and incoming.prose = holders.prose
    and incoming.not_a_lyric is null
