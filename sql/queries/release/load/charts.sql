-- One row per chart of a release, with its number of entries.
select chart, min(level), count(distinct position)
from released_charts
group by chart
order by chart
