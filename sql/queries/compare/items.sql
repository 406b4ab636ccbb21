-- One row per item of a group. A unit that is in both groups counts only in the smaller one.
-- An entry of a chart is one item, however many different lyrics were loaded under its name.
with kept as (
    select entry, rank, value, year, artist, song_ids
    from own_units
    where value is not null
        and ((select count(*) from own_units) < (select count(*) from other_units) or unit not in (select unit from other_units))
)

select rank, value, year, artist, song_ids from kept where entry is null
union all
select min(rank), median(value), min(year), min(artist), flatten(list(song_ids)) from kept where entry is not null group by entry
order by value, rank, year, artist
