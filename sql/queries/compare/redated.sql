-- The songs' years, with a chart's in place of their own.
select song_id, coalesce(chart_years.year, number) as number
from numbers
left join chart_years using (song_id)
