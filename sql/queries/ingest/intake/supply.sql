insert into supplies
select distinct on (record_id) $load_id, record_id, borrowed
from placed
join incoming using (row_id)
order by record_id, row_id desc
