-- The titles that may be the typed one, with or without their brackets, or with $partly that may hold it.
select title
from rough_titles
where jaro_similarity(rough, rough_title($typed), 0.8) > 0
    or ($partly and contains(rough, rough_title($typed)))
    or jaro_similarity(rough_whole, rough_title($typed), 0.8) > 0
