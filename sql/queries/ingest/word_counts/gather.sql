-- Bring each song's rows together. Of the user's columns, keep those that describe songs and not their words.
create or replace temp table counted_entries as
select song, word_id, sum(count)::bigint as count
from counted_entries
group by song, word_id
order by song;

create or replace temp table counted_cells as
with cells as (
    select song, name, min(cell) as cell, min(cell) <> max(cell) as varies
    from counted_cells
    group by song, name
)

select song, name, cell
from cells
where name not in (select name from cells where varies)
order by song
