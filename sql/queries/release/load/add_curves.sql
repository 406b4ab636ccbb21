insert into calibration_curves
select $calibration_id, unique_words, millionths
from released
