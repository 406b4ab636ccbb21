-- One row per chart of a release, with its number of entries.
select chart, min(level), count(distinct position)
from released
group by chart
order by chart
