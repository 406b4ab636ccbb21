-- One row per load of lyrics that is the latest to supply some songs. Folders are left out, because a report is passed on.
with latest as (
    select max(load_id) as load_id from supplies join records using (record_id) where not is_release group by song_id
),

counts as (
    select load_id, count(*) as records from latest group by load_id
)

select parse_filename(min(path)) as file, count(path) as files, records
from counts
left join sources using (load_id)
group by load_id, records
order by load_id
