-- A sample of the songs other than the labelled ones: one for each lyric with its versions, and none that is a
-- version of a labelled song. The sample does not depend on how songs were loaded.
with worded as (
    select song_id, coalesce(family_id, lyric_id) as family_id, fingerprint
    from songs
    join lyric_bags using (lyric_id)
    left join lyric_families using (lyric_id)
    anti join excluded_songs using (song_id)
)

select arg_min(song_id, (fingerprint, song_id)) as song_id, md5_number_lower(min(fingerprint)::varchar) as lot
from worded
anti join (select family_id from worded semi join labelled using (song_id)) using (family_id)
group by family_id
order by lot
limit $songs
