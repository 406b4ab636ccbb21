select lyric_id, word_ids, counts
from lyric_bags
semi join wanted using (lyric_id)
where lyric_id between $first and $last
