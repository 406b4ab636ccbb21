-- One row per column of the user's own, with an example of each style of number in it.
-- A leading zero marks a code, such as a postcode, and so do more digits than a bigint holds.
with cells as (
    select name, cell, min(load_id) as load_id
    from (select load_id, unnest(map_keys(extra)) as name, unnest(map_values(extra)) as cell from songs)
    group by name, cell
),

styles as (
    select
        name,
        case when regexp_matches(cell, '^[-+]?(0\d|\d{19})') then 'text' else number_style(cell) end as style,
        min(cell) as example,
        min(load_id) as load_id,
        bool_and(regexp_full_match(cell, '-?\d+')) as all_integers
    from cells
    group by name, style
)

select
    name,
    map_from_entries(list((style, example)) filter (style is not null)) as examples,
    bool_and(all_integers) filter (style is not null) as all_integers
from styles
group by name
order by min(load_id), name
