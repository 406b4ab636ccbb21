-- The stored calibrations whose curves are the release's, the one in use first.
select calibration_id
from calibration_curves
semi join released using (unique_words, millionths)
join calibrations using (calibration_id)
semi join frequency_table using (frequencies_sha256)
semi join cleaning_rules using (rules_version)
group by calibration_id, active
having count(*) = (select count(*) from released)
order by active desc, calibration_id
