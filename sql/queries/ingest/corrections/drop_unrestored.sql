-- A page of which no word is left, or whose text is not here, cannot be restored.
delete from corrections
where load_id = $load_id and action = 'restore' and song_id in (select song_id from songs where not_a_lyric)
returning position
