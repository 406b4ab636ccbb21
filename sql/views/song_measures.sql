-- One row per song that `measure` has seen since it was last cleaned. docs/method.md defines the columns.
-- Those that rest on word frequencies are NULL once the frequencies have been replaced.
with basis as (
    select measure_settings.frequencies_version = measure_basis.frequencies_version as same_frequencies
    from measure_settings
    join measure_basis using (last_reclean)
)

select
    song_id,
    words,
    ttr,
    mtld,
    mattr,
    hdd,
    repeated_lines,
    compressibility,
    if(same_frequencies, mean_zipf, null) as mean_zipf,
    if(same_frequencies, vocabulary_95, null) as vocabulary_95,
    if(same_frequencies, vocabulary_98, null) as vocabulary_98,
    if(same_frequencies, vocabulary_custom, null) as vocabulary_custom
from measured_songs
cross join basis
