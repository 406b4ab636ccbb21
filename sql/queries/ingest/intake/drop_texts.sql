-- The texts that are replaced, and those of rows that no song takes.
delete from song_texts
where song_id in (select song_id from taken where takes_text and not is_new)
    or (song_id > $last_song_id and song_id not in (select row_id from taken where takes_text))
