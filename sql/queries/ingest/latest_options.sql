-- The options of each load of lyrics that is the latest to have supplied some record that is placed or gone.
with latest as (
    select max(load_id) as load_id
    from supplies
    where record_id in (select record_id from placed union all select record_id from gone)
    group by record_id
)

select options
from loads
semi join latest using (load_id)
where kind in ('lyrics', 'sync')
order by load_id desc
