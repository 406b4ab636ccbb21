-- One row per subject that the tagged songs could have, even if none of them does. A release's tags had another model.
with held as materialized (
    select distinct is_released, tags.subjects
    from current_tags
    join tags using (song_id)
)

select unnest(subjects) as subject from held
union
select subject from own_subjects where exists (from held)
union
select unnest(subjects) from current_model where exists (from held where not is_released)
order by subject
