-- One row per song and subject that it was labelled with when loaded.
select distinct song_id, subject
from subject_labels
order by all
