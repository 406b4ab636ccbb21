-- One row per distinct lyric and word in it, in alphabetical order.
select lyric_id, word_ids, counts
from lyric_bags
semi join songs using (lyric_id)
where lyric_id >= $first and lyric_id < $stop
order by lyric_id
