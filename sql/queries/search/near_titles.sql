-- The titles that may be the typed one, with or without their brackets, or with $partly that may hold it.
-- Any $pattern is one that they all match.
with folded as (
    select title, rough_title(title) as rough
    from (select distinct title from songs where $pattern is null or regexp_matches(title, $pattern))
)

select title
from folded
where jaro_similarity(rough, rough_title($typed), 0.8) > 0
    or ($partly and contains(rough, rough_title($typed)))
    or case when contains(title, '(') or contains(title, ' - ')
        then jaro_similarity(rough_title(replace(translate(title, '()', ''), ' - ', ' ')), rough_title($typed), 0.8) > 0
    end
