insert into counted_cells
select distinct song, name, cell
from (select song, unnest(map_keys(extra)) as name, unnest(map_values(extra)) as cell from numbered)
where name <> $count_header
