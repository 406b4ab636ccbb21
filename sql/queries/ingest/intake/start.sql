-- The rows of one load. A row_id is a song id not yet issued, under which the row's text waits in song_texts.
create temp table incoming as
select
    song_id as row_id,
    0 as source,
    0::bigint as position,
    true as is_wanted,
    true as has_text,
    false as keeps_lyric,
    null::varchar[] as borrowed,
    * exclude (song_id, load_id)
from songs
limit 0
