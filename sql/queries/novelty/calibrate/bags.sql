select word_ids, counts
from lyric_bags
semi join corpus using (lyric_id)
