-- One row per style of number in a column, with a cell that has it.
select number_style(cell) as style, min(cell) as example
from cells
group by style
having style is not null
