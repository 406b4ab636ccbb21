-- One row per song that has words, with a hash of all that its tags depend on.
with comments as (
    select song_id, bit_xor(hash(interpretation, rating)) as interpretations_hash
    from interpretations
    where 'interpretations' in (select source from subject_model_sources)
    group by song_id
)

select song_id, hash($tagging, text_hash, artist, title, interpretations_hash) as inputs_hash
from songs
semi join song_texts using (song_id)
left join comments using (song_id)
where lyric_id is not null
order by song_id
