-- One row per evaluated run and subject, with the accuracy on that subject's songs (Choi et al. 2016, Table 4).
select
    method,
    classifier,
    source,
    subject,
    sum(if(predicted = subject, share, 0)) as accuracy
from subject_confusions
group by method, classifier, source, subject
