-- One row per song and subject that it was labelled with when loaded.
select distinct song_id, subject
from subject_labels
semi join songs using (song_id)
order by all
