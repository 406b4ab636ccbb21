-- One row for the stored model, if it still holds. One made from descriptions rests on no labels.
select subject_model.*
from subject_model
cross join model_inputs
where not is_trained
    or subject_model.inputs_hash = if(reads_texts(recipe ->> 'method'), model_inputs.inputs_hash, bags_hash)
