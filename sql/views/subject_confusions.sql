-- One row per evaluated run, labelled subject and predicted subject (Choi et al. 2016, Figures 4 to 7).
-- A song with several subjects that was classified rightly counts under the subject that was found.
with outcomes as (
    select
        method,
        classifier,
        source,
        unnest(if(list_contains(subjects, predicted), [predicted], subjects)) as subject,
        predicted
    from subject_predictions
)

select
    method,
    classifier,
    source,
    subject,
    predicted,
    count(*) as predictions,
    count(*) / sum(count(*)) over (partition by method, classifier, source, subject) as share
from outcomes
group by method, classifier, source, subject, predicted
