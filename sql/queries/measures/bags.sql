select lyric_id, word_ids, counts
from lyric_bags
semi join wanted using (lyric_id)
