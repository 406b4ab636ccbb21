-- Take some subjects out of every song's tags.
update tags
set
    subjects = list_where(subjects, [not list_contains($subjects, subject) for subject in subjects]),
    scores = list_where(scores, [not list_contains($subjects, subject) for subject in subjects])
where list_has_any(subjects, $subjects)
