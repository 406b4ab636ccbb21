-- The words of these lyrics, in any order.
select lyric_id, word_ids, list_sum(counts)::bigint as words
from lyric_bags
where lyric_id in (select lyric_id from wanted)
