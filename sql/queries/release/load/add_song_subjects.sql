insert into subject_tags by name
select song_id, 0 as inputs_hash, list(subject order by rank) as subjects, list(score order by rank) as scores
from released_song_subjects
group by song_id
order by song_id
