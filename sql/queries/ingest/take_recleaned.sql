update songs
set not_a_lyric = recleaned.not_a_lyric, lyric_id = recleaned.lyric_id
from recleaned
where songs.song_id = recleaned.song_id
