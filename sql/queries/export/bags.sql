-- One row per distinct lyric and word in it, in alphabetical order.
select lyric_id, word_ids, counts
from lyric_bags
where lyric_id >= $first and lyric_id < $stop
