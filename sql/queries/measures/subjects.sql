-- One row per subject that a tagged song has, or could have got.
select subject from song_subjects
union
select unnest(subjects) from current_model where exists (from current_tags)
order by subject
