-- One row per pending song with a text to measure: the first of them that has the same text, and a row of word_orders.
with texts as (
    select song_id, text_hash
    from songs
    semi join pending using (song_id)
    semi join song_texts using (song_id)
    where lyric_id is not null
)

select song_id, coalesce(first_song_id, song_id) as first_song_id, order_row
from texts
left join (select text_hash, min(song_id) as first_song_id from texts group by text_hash) using (text_hash)
left join (select text_hash, min(rowid) as order_row from word_orders group by text_hash) using (text_hash)
