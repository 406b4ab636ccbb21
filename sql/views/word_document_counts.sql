-- One row per word id from 0 up, gaps included, as arrays need it. A word that the frequency table lacks has 0.
select
    word_id,
    coalesce(word_hash, 0) as word_hash,
    coalesce(document_count, 0) as document_count,
    coalesce(in_dictionary, false) as in_dictionary
from (select unnest(range(max(word_id) + 1)) as word_id from words)
left join words using (word_id)
left join frequencies using (word)
