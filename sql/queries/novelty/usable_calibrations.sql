-- One row per calibration made with the frequencies and the cleaning rules in use, newest first.
select calibration_id, name
from calibrations
semi join frequency_table using (frequencies_sha256)
semi join cleaning_rules using (rules_version)
order by calibration_id desc
