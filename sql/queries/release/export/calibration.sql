-- One row per length, with the Monte Carlo percentiles that turn an IDF trimean into a score.
select unique_words, millionths
from calibration_curves
where calibration_id = (select calibration_id from calibrations where active)
order by unique_words
