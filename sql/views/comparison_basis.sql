-- One row: checksums of what a comparison of scores rests on, and of what one of companion measures does.
with parts as (
    select
        (
            select list(loaded_at order by load_id)
            from loads
            where kind in ('lyrics', 'release', 'frequencies', 'reclean')
        ) as loads,
        (select max(calibration_id) from calibrations where active) as calibration,
        (select max(concat_ws(' ', mtld_threshold, mattr_window, hdd_draws, coverage)) from measure_settings) as settings
)

select
    md5(concat_ws(' ', loads::varchar, calibration)) as of_scores,
    md5(concat_ws(' ', loads::varchar, calibration, settings)) as of_measures
from parts
