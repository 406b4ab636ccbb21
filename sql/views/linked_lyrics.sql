-- One row per lyric that has near copies or other versions, with their work. Any other lyric is a work of its own.
select lyric_id, coalesce(work_id, family_id) as work_id
from lyric_families
left join family_works using (family_id)
union all
select family_id, work_id
from family_works
where family_id not in (select lyric_id from lyric_families)
