-- One row per stored file that lies at or under a path being loaded, and was not read this time.
select file, min(path) as path, min(home) as home
from (select distinct file, path from records where collection is null) as stored
anti join files using (file)
join folders on starts_with(path, folder)
group by file
