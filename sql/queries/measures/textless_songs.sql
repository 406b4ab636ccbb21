-- The songs still unmeasured once every text has been. One without words, such as a page that is no song, stands under lyric 0.
select song_id, coalesce(lyric_id, 0) as lyric_id
from songs
anti join measures_of_songs using (song_id)
