-- Add the interpretations that songs lack, each text once a song.
insert into interpretations
select $load_id, min(position) as position, song_id, interpretation, max(rating)
from incoming
join resolved using (position)
anti join interpretations using (song_id, interpretation)
group by song_id, interpretation
order by song_id, position
