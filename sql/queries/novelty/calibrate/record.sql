insert into calibrations
select
    $calibration_id,
    'own',
    false,
    now() at time zone 'UTC',
    $lnsdb_version,
    (select rules_version from cleaning_rules),
    (select frequencies_sha256 from frequency_table),
    sha256(string_agg(fingerprint::varchar, ' ' order by fingerprint)),
    count(*),
    $draws,
    $seed,
    (select inputs_hash from calibration_inputs)
from corpus
