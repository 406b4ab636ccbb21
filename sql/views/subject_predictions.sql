-- One row per song and cross-validation, with the subject predicted for it.
select method, classifier, source, seed, fold, song_id, subjects, predicted, score
from evaluated_predictions
semi join subject_evaluations using (method)
order by evaluated_predictions.rowid
