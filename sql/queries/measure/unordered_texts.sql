-- One row per text whose load has no word order kept.
create temp view unordered_texts as
select song_id, lyrics
from song_texts
where song_id in (select song_id from songs anti join word_orders using (load_id))
