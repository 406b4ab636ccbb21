-- The trimean of a column, as an aggregate (Ellis et al. 2015, equation 1).
create or replace macro trimean(x) as
    (quantile_cont(x::double, 0.25) + 2 * quantile_cont(x::double, 0.5) + quantile_cont(x::double, 0.75)) / 4
