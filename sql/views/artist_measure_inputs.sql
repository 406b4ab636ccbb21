-- One row per artist with as many words as `measure` samples, with a checksum of the lyrics that are sampled.
with works as (
    select artist_key, arg_min(lyric, precedence) as lyric
    from vocabulary_songs
    group by artist_key, work_id
)

select
    artist_key,
    md5_number_lower(concat_ws(' ', 'samples', artist_words, rules_version, sum(lyric.fingerprint::hugeint))) as inputs_hash
from works
cross join measure_settings
cross join cleaning_rules
group by artist_key, artist_words, rules_version
having sum(lyric.words) >= artist_words
