-- One row per source, column and style of number that has a mark in it, with how many cells have that style.
with cells as (
    select source, name, cell, count(*) as cells
    from (select source, unnest(map_keys(extra)) as name, unnest(map_values(extra)) as cell from read_rows)
    where regexp_matches(cell, '[.,]\d')
    group by all
)

select source, name, number_style(cell) as style, sum(cells)::bigint as cells
from cells
group by all
having style <> 'text'
