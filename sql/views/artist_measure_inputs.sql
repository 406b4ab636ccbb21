-- One row per artist in artist_openings, with the song in which their first words end, and a checksum of those words.
-- Whole songs count by their bags, and the last by its text too.
with ends as (
    select artist_key, max(song_id) filter (is_last) as song_id, sum(fingerprint::hugeint) as fingerprint_sum
    from artist_openings
    join lyric_bags using (lyric_id)
    group by artist_key
)

select
    artist_key,
    song_id,
    md5_number_lower(concat_ws(' ', artist_words, rules_version, fingerprint_sum, song_id, text_hash)) as inputs_hash
from ends
join songs using (song_id)
cross join measure_settings
cross join cleaning_rules
