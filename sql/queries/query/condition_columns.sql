-- One row per song, with every column that a user's condition may name.
-- Names ignore case, because the spelling shown is only one of those that were loaded.
select
    song_scores.* replace (
        song_scores.artist collate nocase as artist,
        song_scores.title collate nocase as title,
        song_scores.album collate nocase as album,
        song_scores.genre collate nocase as genre
    ),
    song_columns.* exclude (song_id)
from song_scores
join song_columns using (song_id)
