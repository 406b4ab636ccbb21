-- The quartile (1, 2 or 3) of n sorted values, given the two values on either side of it.
create or replace macro interpolate(below, above, quartile, n) as below + (above - below) * ((n - 1) * quartile % 4 / 4)
