-- One row per song that has one of the labels.
select distinct song_id
from subject_labels
where list_contains($labels, subject)
