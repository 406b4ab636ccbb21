-- The opening lyrics of the artists whose figure is missing or outdated.
select song_id, lyric_id, words, is_last, max(song_id) filter (is_last) over (partition by artist_key) as last_song_id
from artist_openings
anti join measures_of_artists using (artist_key)
