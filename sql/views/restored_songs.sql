-- One row per song that a ruling has restored, and so is never set aside as a page.
select distinct song_id from corrections where action = 'restore'
