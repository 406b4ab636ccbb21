-- One row per subject that has the most songs in a method's evaluation.
select subject
from (select unnest(subjects) as subject from subject_predictions where method = $method)
group by subject
order by count(*) desc, subject
limit $most
