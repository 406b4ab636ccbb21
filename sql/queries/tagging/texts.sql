-- One row per wanted song, in the order wanted, with its text if it has one.
select artist, lyrics
from wanted
left join songs using (song_id)
left join song_texts using (song_id)
order by wanted.place
