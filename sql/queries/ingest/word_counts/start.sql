create temp table counted_songs as
select song_id as song, 0 as source, song_id as position, external_id, artist, title, album, year, genre from songs limit 0;

create temp table counted_entries (song bigint, word_id integer, count bigint);

create temp table counted_cells (song bigint, name varchar, cell varchar)
