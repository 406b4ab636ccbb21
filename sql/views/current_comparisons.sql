-- One row per stored run of `compare` that no later change of songs, scores or settings has outdated.
select comparisons.* exclude (basis)
from comparisons
join comparison_basis on basis in (of_scores, of_measures)
