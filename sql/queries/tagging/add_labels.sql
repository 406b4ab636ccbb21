-- Store a load's labels. Spellings that differ only in case are one subject, spelled as it first was.
insert into supplied_labels
with spellings as (
    select lower(subject) as folded, arg_min(subject, position) as spelling
    from (select distinct subject, 0 as position from subject_labels union all select subject, position from incoming)
    group by folded
),

labels as (
    select distinct song_id, spelling as subject
    from incoming
    join resolved using (position)
    join spellings on folded = lower(incoming.subject)
)

select $load_id, song_id, subject
from labels
order by song_id, subject
