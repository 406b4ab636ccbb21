-- One row per method that `subjects evaluate` has run on the labelled songs as they now are.
select method, evaluated_at, lnsdb_version, options
from evaluations
cross join model_inputs
where evaluations.inputs_hash = if(reads_texts(method), model_inputs.inputs_hash, bags_hash)
