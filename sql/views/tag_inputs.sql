-- One row per song, with a checksum of what its tags rest on, which is NULL without a current model.
-- Tags that came with a release rest on song_hash alone.
with model as (
    select
        max(md5_number_lower(concat_ws(' ', digest, min_score, top, rules_version))) as model_hash,
        bool_or(fusion is not null) as reads_interpretations
    from current_model, cleaning_rules
),

interpreted as (
    select song_id, interpretations_hash(interpretation, rating, load_id, position) as interpretations_hash
    from interpretations, model
    where reads_interpretations
    group by song_id
),

song_hashes as (
    select song_id, xor(lyric_hash, md5_number_lower(concat(artist, chr(30), title))) as song_hash
    from lyric_hashes
)

select song_id, xor(xor(song_hash, model_hash), coalesce(interpretations_hash, 0)) as inputs_hash, song_hash
from song_hashes
left join interpreted using (song_id)
cross join model
