-- One row per pair of sources whose accuracies were tested against each other.
select method, classifier, source, other_source, difference, p
from evaluated_tests
semi join subject_evaluations using (method)
order by evaluated_tests.rowid
