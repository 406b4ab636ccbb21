-- One row per song that is labelled with one of the subjects, or with a part of a merged one, whose name is a+b.
select distinct song_id
from subject_labels
where contains('+' || array_to_string($subjects, '+') || '+', '+' || subject || '+')
