-- One row per subject and term that speaks most for it.
select method, source, subject, rank, term, weight
from evaluated_terms
semi join subject_evaluations using (method)
order by evaluated_terms.rowid
