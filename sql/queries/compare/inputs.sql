-- The checksum of a run that is not stored yet. It is passed as `comparisons`, which the view then reads for the table.
select inputs_hash
from comparison_inputs
