-- How many of the songs that are about to go have a ruling.
select count(distinct song_id) from corrections semi join doomed using (song_id)
