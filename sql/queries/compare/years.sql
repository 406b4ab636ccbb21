-- One row per year of the pairs, with the trimean and quartiles of the lyrics that first appeared in it.
select
    number::integer as year,
    count(*) as lyrics,
    trimean(value) as value,
    quantile_cont(value, 0.25) as q1,
    quantile_cont(value, 0.75) as q3
from pairs
group by year
order by year
