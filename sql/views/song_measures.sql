-- One row per song that `measure` has seen as it now is. docs/method.md defines the columns.
-- Those that rest on word frequencies are NULL once the frequencies have been replaced.
with held as (
    select measures_of_songs.*, measures_of_songs.frequencies_hash = inputs.frequencies_hash as same_frequencies
    from measures_of_songs
    join song_measure_inputs as inputs using (song_id, inputs_hash)
    anti join excluded_songs using (song_id)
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
from held
