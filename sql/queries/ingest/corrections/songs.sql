-- One row per row of a file and song that it may mean. The surest ways of naming a song come first.
with candidates as (
    select position, 1 as way, song_id from file_rows
    union all
    select position, 2, songs.song_id from file_rows join songs on songs.external_id = file_rows.id
    union all
    select position, 3, song_id from by_name
)

select position, way, song_id, title, artist_key
from candidates
join named_songs using (song_id)
order by position, way, song_id
