-- One row per lyric to calibrate on. A corpus past $most_lyrics is sampled, by seed and content alone.
select lyric_id, fingerprint, unique_words
from lyric_scores
join lyric_bags using (lyric_id)
order by md5_number(fingerprint || ' ' || $seed)
limit $most_lyrics
