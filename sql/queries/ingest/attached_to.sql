-- One row per load that brought labels or interpretations for songs that are about to go.
select load_id, kind
from loads
where load_id in (
    select load_id from supplied_labels semi join doomed using (song_id)
    union
    select load_id from supplied_interpretations semi join doomed using (song_id)
)
order by load_id
