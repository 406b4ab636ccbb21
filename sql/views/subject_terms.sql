-- One row per subject and term that marks it.
select method, source, subject, rank, term, weight, songs
from evaluated_terms
semi join subject_evaluations using (method)
order by evaluated_terms.rowid
