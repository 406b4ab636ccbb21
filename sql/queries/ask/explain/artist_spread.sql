-- A row for all of an artist's own lyrics, and then one for each year of them.
select year, trimean(lns) as lns, quantile_cont(lns, [0, 0.25, 0.5, 0.75, 1]) as quartiles, list(lns) as scores
from own_lyrics
group by rollup (year)
having grouping(year) = 1 or year is not null
order by year nulls first
