-- Store a load's interpretations, each text once a song.
insert into supplied_interpretations
select $load_id, min(position) as position, song_id, interpretation, max(rating)
from incoming
join resolved using (position)
group by song_id, interpretation
order by song_id, position
