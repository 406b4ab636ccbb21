-- One row per classifier and source that `subjects evaluate` cross-validated.
select method, classifier, source, accuracy, macro_f1, average_precision, calibration_error, songs, subjects
from evaluated_accuracies
semi join subject_evaluations using (method)
order by evaluated_accuracies.rowid
