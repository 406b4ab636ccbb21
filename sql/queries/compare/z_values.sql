-- One row per resampled test, in order.
select unnest(mann_whitney_draws(first_values, second_values, $size, $tests, $seed)) as z
from groups
