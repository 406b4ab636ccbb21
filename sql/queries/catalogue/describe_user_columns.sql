-- One row per load and column of the user's own, with whether all its values are numbers.
-- A leading zero marks a code, such as a postcode, rather than a number.
insert into user_columns
with cells as (
    select load_id, unnest(map_keys(extra)) as name, unnest(map_values(extra)) as value
    from songs
    where load_id >= $first_load_id
)

select
    load_id,
    name,
    bool_and(regexp_full_match(value, '-?(0|[1-9]\d{0,17})')) as all_integers,
    bool_and(regexp_full_match(value, '[-+]?(0|[1-9]\d{0,17}|[1-9]\d{0,2}(,\d{3})+)(\.\d+)?([eE][-+]?\d+)?')) as all_numbers
from cells
group by load_id, name
