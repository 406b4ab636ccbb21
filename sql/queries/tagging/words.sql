-- One row per wanted word_id, in their order.
select word
from wanted
join words using (word_id)
order by word_id
