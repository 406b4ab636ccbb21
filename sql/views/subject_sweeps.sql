-- One row per value tried for a parameter of an evaluation.
select method, classifier, parameter, value, accuracy
from evaluated_sweeps
semi join subject_evaluations using (method)
order by evaluated_sweeps.rowid
