-- One row per column of the user's own, with the styles of number that each file has in it.
-- A leading zero marks a code, such as a postcode, and so do more digits than a bigint holds.
with filled as not materialized (
    select song_id, load_id, decimal_commas, extra from songs where cardinality(extra) > 0
),

-- Numbered, since the least of some texts for each of millions of songs cannot spill to disk.
first_files as (
    select song_id, min(number) as file
    from records
    semi join filled using (song_id)
    join (select file, row_number() over (order by file) as number from records group by file) using (file)
    group by song_id
),

cells as (
    select load_id, file, name, cell, list_contains(decimal_commas, name) as has_decimal_comma, count(*) as cells
    from (
        select load_id, file, decimal_commas, unnest(map_keys(extra)) as name, unnest(map_values(extra)) as cell
        from filled
        left join first_files using (song_id)
    )
    group by all
),

styles as (
    select
        load_id,
        file,
        name,
        case
            when regexp_matches(cell, '^[-+]?(0\d|\d{19})') then 'text'
            when has_decimal_comma and plain_number(cell, ',') is not null then 'plain'  -- Its file has settled it.
            else number_style(cell)
        end as style,
        sum(cells)::bigint as cells,
        telling_number(cell) as example,
        bool_and(regexp_full_match(cell, '-?\d+')) as all_integers
    from cells
    group by load_id, file, name, style
),

files as (
    select
        load_id,
        file,
        name,
        map_from_entries(list((style, cells)) filter (style is not null)) as counts,
        map_from_entries(list((style, example)) filter (style is not null)) as examples,
        bool_or(style = 'text') as has_text,
        bool_and(all_integers) filter (style is not null) as all_integers
    from styles
    group by load_id, file, name
)

select
    name,
    not bool_or(has_text) as is_numeric,
    bool_and(all_integers) as all_integers,
    list((counts, examples) order by load_id, file)
        filter (map_keys(counts) && ['comma', 'maybe comma', 'maybe point']) as styles
from files
group by name
order by min(load_id), name
