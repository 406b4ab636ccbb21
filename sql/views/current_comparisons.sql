-- One row per stored run of `compare` whose songs, scores, measures and charts are still what they were.
select comparisons.* exclude (inputs_hash)
from comparisons
semi join comparison_inputs using (name, measure, inputs_hash)
