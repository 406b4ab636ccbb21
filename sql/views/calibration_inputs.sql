-- One row, with the number and a checksum of the lyrics that a calibration would now be made from.
select count(*) as lyrics, md5_number_lower(concat_ws(' ', count(*), sum(fingerprint))) as inputs_hash
from lyric_scores
join lyric_bags using (lyric_id)
