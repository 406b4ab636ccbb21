-- One row per cell, in order: its number under a decimal mark, and whether it is a gap.
select try_cast(plain_number(cell, $mark) as double) as number, number_style(cell) is null as is_gap
from cells
