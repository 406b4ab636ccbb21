-- One row per word id from 0 up, gaps included, as arrays need it.
select coalesce(word, '') as word
from (select unnest(range(max(word_id) + 1)) as word_id from words)
left join words using (word_id)
order by word_id
