update records
set file = new || file[length(old) + 1:], path = new || path[length(old) + 1:]
from moves
where parse_dirpath(path, 'system') = old and collection is null and not is_release
