-- A temporary table hides the stored one of its name from every view, on this connection alone.
-- Tags are checked first, against the names and the labelled songs that they were made from.
create temp table current_tags as from current_tags semi join public_names using (song_id);

create temp table songs as
select public_names.*, extra, text_hash, lyric_id, not_a_lyric, prose
from public_names
join songs using (song_id)
order by song_id;

create temp table names as from names;
create temp table genre_cells as from genre_cells;
create temp table ruled_genres as from ruled_genres;
create temp table corrections as from corrections
