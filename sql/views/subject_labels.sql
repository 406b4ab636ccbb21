-- One row per song and subject that it was labelled with when loaded.
select min(load_id) as load_id, song_id, subject
from supplied_labels
group by song_id, subject
