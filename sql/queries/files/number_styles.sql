-- One row per source and style of number in a column, with how many cells have it, and one of them.
select source, number_style(cell) as style, count(*) as cells, telling_number(cell) as example
from cells
group by source, style
having style is not null
order by source
