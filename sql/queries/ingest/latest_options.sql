-- One row per load of lyrics that is the latest to have supplied some record that is placed or gone, with one of its files.
with latest as (
    select record_id, max(load_id) as load_id
    from supplies
    where record_id in (select record_id from placed union all select record_id from gone)
    group by record_id
),

files as (
    select load_id, min(path) as path
    from latest
    join records using (record_id)
    group by load_id
)

select options, path
from loads
join files using (load_id)
where kind in ('lyrics', 'sync')
order by load_id desc
