select unique_words, millionths
from calibration_curves
where calibration_id = (select calibration_id from calibrations where active)
order by unique_words
