-- Subjects that the user described, which songs get beside the model's.
create table own_subjects (
    subject varchar not null,
    description varchar[] not null
);

-- Until now they took the model's place, and only their names were kept.
insert into own_subjects
select subject, []
from (select unnest(subjects) as subject from subject_model where not is_trained)
where subject not in ('places', 'sex', 'ex-lover', 'drugs', 'war', 'parent', 'religion', 'death');
