insert into songs by name
select song_id, $load_id as load_id, incoming.* exclude (row_id, source, position, is_wanted, has_text, keeps_lyric, borrowed)
from taken
join incoming using (row_id)
order by song_id
