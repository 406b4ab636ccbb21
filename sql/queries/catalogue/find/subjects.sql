-- One row per subject that the tagged songs could have, even if none of them does.
select subject from song_subjects
union
select subject
from (select unnest(subjects) as subject from current_model union all select subject from own_subjects)
where exists (from current_tags)
