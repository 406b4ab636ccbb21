-- One row per other load that brought labels or interpretations for this load's songs.
select load_id, kind
from loads
where load_id <> $load_id and load_id in (
    select attached.load_id
    from (select load_id, song_id from subject_labels union all select load_id, song_id from interpretations) as attached
    join songs using (song_id)
    where songs.load_id = $load_id
)
order by load_id
