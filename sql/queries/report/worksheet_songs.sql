-- The wanted songs, in order, with what a worksheet needs. `explicit` is NULL for a song without words.
select song_id, artist, title, level, explicit, lyrics
from wanted
join named_songs using (song_id)
left join (from song_audience where song_id in (select song_id from wanted)) using (song_id)
left join (from song_texts where song_id in (select song_id from wanted)) using (song_id)
order by place
