-- One row per point of the calibration that lies at one of these lengths or on one of these percentiles.
select unique_words, percentile, idf_trimean
from calibration_percentiles
where list_contains($lengths, unique_words) or list_contains($percentiles, percentile)
order by unique_words, percentile
