insert into tags by name
select song_ids.song_id, true as is_released, list(subject order by rank) as subjects, list(score order by rank) as scores
from released_song_subjects
join song_ids on released_id = released_song_subjects.song_id
group by song_ids.song_id
order by song_ids.song_id
