-- The quantile `share` of n sorted values, given the two values on either side of it.
create or replace macro interpolate(below, above, share, n) as
    below + (above - below) * ((n - 1) * share::double - floor((n - 1) * share::double))
