-- One row per song that a model read and gave no subject.
select song_id
from current_tags
where len(subjects) = 0
order by song_id
