select word_ids, counts
from lyric_bags
semi join calibration_corpus using (lyric_id)
