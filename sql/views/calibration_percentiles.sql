-- One row per length and percentile of the calibration in use: the IDF trimean that earns that score (section 4.2).
select
    unique_words,
    generate_subscripts(millionths, 1) / 100 as percentile,
    unnest(millionths) / 1e6 as idf_trimean
from calibration_curves
semi join calibrations on active and calibrations.calibration_id = calibration_curves.calibration_id
