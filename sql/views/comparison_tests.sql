-- One row per Mann-Whitney test of each current comparison (Ellis et al. 2015, section 7).
select name, measure, generate_subscripts(z_values, 1) as test, unnest(z_values) as z
from current_comparisons
