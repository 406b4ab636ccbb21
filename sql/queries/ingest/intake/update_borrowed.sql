-- A source may gain or lose a column and yet change no song. No load is then recorded, so its last one speaks for it.
update supplies
set borrowed = incoming.borrowed
from placed
join incoming using (row_id)
join (select record_id, max(load_id) as load_id from supplies group by record_id) as latest using (record_id)
where supplies.record_id = latest.record_id
    and supplies.load_id = latest.load_id
    and supplies.borrowed is distinct from incoming.borrowed
