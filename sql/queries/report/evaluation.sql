-- The rows of one method in a relation of results, such as subject_accuracies.
from query_table($relation)
where method = $method
