insert into supplies
select distinct $load_id, record_id
from placed
order by record_id
