select distinct parse_dirpath(path, 'system')
from records
where collection is null and not is_release
