-- One row per song whose lyric another song shares, exactly (lyric_id) or nearly (family_id).
with members as (
    select song_id, lyric_id, coalesce(family_id, lyric_id) as family_id
    from songs
    left join lyric_families using (lyric_id)
    where lyric_id is not null
)

select family_id, lyric_id, song_id
from members
where family_id in (select family_id from members group by family_id having count(*) > 1)
order by all
