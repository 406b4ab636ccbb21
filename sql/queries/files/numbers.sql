-- One row per cell, in order: spelled so that it casts, its number, and whether it is filled with something else.
select
    spelled_number(cell, has_decimal_comma) as spelled,
    try_cast(spelled as double) as number,
    case when spelled is null then number_style(cell) is not null else false end as is_no_number
from cells
