-- One row per song and subject that a model gave it.
select song_id, subject, score, rank
from song_subjects
order by song_id, rank
