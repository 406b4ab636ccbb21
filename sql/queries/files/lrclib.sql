-- One row per track of an LRCLIB dump, with its latest lyric. This is SQLite's dialect.
select
    tracks.id,
    tracks.name,
    tracks.artist_name,
    tracks.album_name,
    case when trim(plain_lyrics) <> '' then plain_lyrics else synced_lyrics end as lyrics
from tracks
join lyrics on lyrics.id = tracks.last_lyrics_id
order by tracks.id
