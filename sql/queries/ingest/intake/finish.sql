update issued_ids set last_song_id = greatest(last_song_id, (select max(song_id) from songs))
