-- One row per subject that a song has first, and one with no subject for the songs that fit none.
select subjects[1] as subject, count(*) as songs, avg(scores[1]) as mean_score
from current_tags
group by subject
order by subject is null, songs desc, subject
