-- Give songs the names that a second load of their file found with another pattern or other columns.
update songs
set
    external_id = renamed.external_id,
    artist = renamed.artist,
    title = renamed.title,
    album = renamed.album,
    year = renamed.year,
    genre = renamed.genre,
    extra = renamed.extra,
    record_key = renamed.record_key,
    naming = renamed.naming
from renamed
where songs.song_id = renamed.song_id
