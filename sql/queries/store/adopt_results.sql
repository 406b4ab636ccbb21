-- Give today's checksum to the results that came without one, from a migration or a release. Later kinds read earlier ones.
update calibrations
set inputs_hash = (select inputs_hash from calibration_inputs)
where name = 'own' and inputs_hash is null;

update measures_of_songs as measured
set inputs_hash = inputs.inputs_hash, frequencies_hash = coalesce(measured.frequencies_hash, inputs.frequencies_hash)
from song_measure_inputs as inputs
where measured.song_id = inputs.song_id and measured.inputs_hash is null;

update subject_model set inputs_hash = (select inputs_hash from model_inputs) where inputs_hash is null;
update evaluations set inputs_hash = (select inputs_hash from model_inputs) where inputs_hash is null;

update tags
set inputs_hash = coalesce(if(is_released, song_hash, inputs.inputs_hash), 0)
from tag_inputs as inputs
where tags.song_id = inputs.song_id and tags.inputs_hash is null;

update comparisons
set inputs_hash = inputs.inputs_hash
from comparison_inputs as inputs
where comparisons.name = inputs.name and comparisons.measure = inputs.measure and comparisons.inputs_hash is null
