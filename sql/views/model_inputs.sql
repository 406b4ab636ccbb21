-- One row, with a checksum of what a trained model or an evaluation rests on.
with song_hashes as (
    select md5_number_lower(concat(
        concat_ws(' ', song_id, first_version, text_hash, interpretations_hash), chr(30),
        artist_key, chr(30), artist_credit, chr(30), title, chr(30), array_to_string(subjects, chr(31))
    )) as song_hash
    from labelled_songs
)

select md5_number_lower(concat_ws(' ', rules_version, (select sum(song_hash) from song_hashes))) as inputs_hash
from cleaning_rules
