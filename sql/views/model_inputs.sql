-- One row, with checksums of what a trained model or an evaluation rests on. inputs_hash is of the labelled songs that
-- have a text, which are all that the methods paper and best can use. bags_hash adds those with only a bag of words.
with song_hashes as (
    select
        has_text,
        md5_number_lower(concat(
            concat_ws(
                ' ',
                song_id,
                if(has_text, min(song_id) over (partition by first_version, has_text), first_version),
                if(has_text, text_hash, fingerprint),
                interpretations_hash
            ),
            chr(30), artist_key, chr(30), artist_credit, chr(30), title, chr(30), array_to_string(subjects, chr(31))
        )) as song_hash
    from labelled_songs
),

sums as (
    select sum(song_hash) filter (has_text) as of_texts, sum(song_hash) as of_bags from song_hashes
)

select
    md5_number_lower(concat_ws(' ', rules_version, of_texts)) as inputs_hash,
    md5_number_lower(concat_ws(' ', rules_version, of_bags)) as bags_hash
from cleaning_rules, sums
