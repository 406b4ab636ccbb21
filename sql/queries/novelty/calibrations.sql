select
    calibration_id,
    name,
    active,
    date_trunc('second', made_at) as made_at,
    lyrics,
    draws,
    seed,
    corpus_sha256,
    frequencies_sha256,
    lnsdb_version,
    rules_version
from calibrations
order by calibration_id
