-- Only a row's own cells are named, so that a column which it lacks cannot make it a changed song.
update incoming
set decimal_commas = nullif(list_sort(list_intersect(names, map_keys(extra))), [])
from (select source, list(name) as names from comma_columns group by source) as files
where incoming.source = files.source
