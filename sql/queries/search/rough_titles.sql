-- One row per distinct title that matches any $pattern, in rough form without its brackets and, if it has any, with them.
select
    title,
    rough_title(title) as rough,
    case when contains(title, '(') or contains(title, ' - ')
        then rough_title(replace(translate(title, '()', ''), ' - ', ' '))
    end as rough_whole
from (select distinct title from songs where $pattern is null or regexp_matches(title, $pattern))
