-- The songs tagged with any of these subjects, each with its surest such tag's score.
select song_id, max(score) as subject_score
from song_subjects
where list_contains($subjects, subject)
group by song_id
