-- One of some cells, as an example. If any ends in 0 it is such a one, which no float is written as.
create or replace macro telling_number(cell) as
coalesce(min(if(cell like '%0', cell, null)), min(cell))
