-- Give each song the measures of the first that has its text.
insert into measures_of_songs by name
select measured.* replace (copies.song_id as song_id)
from (from with_texts where song_id <> first_song_id) as copies
join measures_of_songs as measured on measured.song_id = copies.first_song_id
