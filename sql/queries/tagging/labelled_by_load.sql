-- One row: how many songs this load labelled, and how many of them an earlier load had labelled too.
select count(distinct song_id), count(distinct song_id) filter (load_id < $load_id)
from subject_labels
where song_id in (select song_id from subject_labels where load_id = $load_id)
