insert into chart_entries by name
select distinct $load_id as load_id, position, rank, artist, title
from released
where chart = $chart
order by position
