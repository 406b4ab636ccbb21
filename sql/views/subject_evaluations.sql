-- One row per method that `subjects evaluate` has run on the labelled songs as they now are.
select method, evaluated_at, lnsdb_version, options
from evaluations
semi join model_inputs using (inputs_hash)
