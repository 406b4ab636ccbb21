-- One row per comparison to show, with the settings that it last ran with: each chart, then each named one.
with latest as (
    select distinct on (name) *
    from comparisons
    order by made_at desc
),

of_charts as (
    select charts.name, charts.name as first_group, null as second_group, charts.level,
        null as where_condition, match_columns, size, tests, seed
    from charts
    left join latest using (name)
    order by charts.load_id
),

named as (
    select name, first_group, second_group, level, where_condition, match_columns, size, tests, seed
    from latest
    where is_named and name not in (select name from charts)
    order by name
)

select * from of_charts
union all
select * from named
