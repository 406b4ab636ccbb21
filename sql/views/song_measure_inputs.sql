-- One row per song, with a checksum of what its measures rest on, and one of the frequencies, which only some do.
with method as (
    select
        md5_number_lower(concat_ws(' ', rules_version, mtld_threshold, mattr_window, hdd_draws, coverage)) as method_hash,
        md5_number_lower(concat_ws(' ', frequencies_sha256, (select sum(word_count) from frequencies))) as frequencies_hash
    from measure_settings, cleaning_rules, frequency_table
)

select song_id, xor(lyric_hash, method_hash) as inputs_hash, frequencies_hash
from lyric_hashes
cross join method
