-- The trimean of a column, as an aggregate (Ellis et al. 2015, equation 1).
-- The three aggregates are alike so that DuckDB works out only one.
create or replace macro trimean(x) as (
    quantile_cont(x::double, [0.25, 0.5, 0.75])[1]
    + 2 * quantile_cont(x::double, [0.25, 0.5, 0.75])[2]
    + quantile_cont(x::double, [0.25, 0.5, 0.75])[3]
) / 4
