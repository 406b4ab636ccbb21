-- Older releases have no year.
insert into chart_entries by name
select distinct $load_id as load_id, columns('^(position|rank|artist|title|year)$')
from released
where chart = $chart
order by position
