insert into calibrations by name
select
    $calibration_id as calibration_id,
    'release' as name,
    false as active,
    now() at time zone 'UTC' as made_at,
    $lnsdb_version as lnsdb_version,
    rules_version,
    frequencies_sha256,
    $corpus_sha256 as corpus_sha256,
    $lyrics as lyrics,
    $draws as draws,
    $seed as seed
from cleaning_rules, frequency_table
