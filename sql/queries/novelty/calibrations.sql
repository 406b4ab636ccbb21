-- One row per calibration. One made here stays in use when its lyrics change, so that no score moves unasked.
select
    calibration_id,
    name,
    active,
    date_trunc('second', made_at) as made_at,
    calibrations.lyrics,
    draws,
    seed,
    corpus_sha256,
    frequencies_sha256,
    lnsdb_version,
    rules_version,
    case
        when name = 'reference' then 'the reference corpus'
        when name = 'release' then 'a release''s corpus'
        when calibrations.inputs_hash = inputs.inputs_hash then 'this database''s lyrics'
        when inputs.lyrics = 0 then 'lyrics that have all been removed'
        else format('this database''s earlier lyrics, not the {:,} that it has now', inputs.lyrics)
    end as rests_on
from calibrations
cross join calibration_inputs as inputs
order by calibration_id
