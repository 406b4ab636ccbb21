-- One row per artist's album, with the trimean of its distinct lyrics' scores.
select album_id, album_scores.album, album_scores.artist, lyrics, lns
from album_scores
join release_albums
    on release_albums.album = album_scores.album and release_albums.artist is not distinct from album_scores.artist
order by album_id
