-- One row per subject that the tagged songs could have, even if none of them does. A release's tags had another model.
select subject from song_subjects
union
select subject from own_subjects where exists (from current_tags)
union
select unnest(subjects) from current_model where exists (from current_tags semi join (from tags where not is_released) using (song_id))
order by subject
