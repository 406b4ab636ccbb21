-- One row per load of lyrics. Folders are left out, because a report is passed on.
select parse_filename(min(path)) as file, count(path) as files, records
from loads
left join sources using (load_id)
where kind = 'lyrics'
group by load_id, records
order by load_id
