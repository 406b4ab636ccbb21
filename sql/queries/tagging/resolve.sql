-- One row per row of a file and song that it is about, given the matches by id and by name.
-- Ids that start at 1 recur from file to file, so a name settles whatever an id leaves in doubt.
with believable_ids as (
    select position, song_id, lyric_id
    from by_id
    join file_rows using (position)
    join named_songs using (song_id)
    where not coalesce(
        file_rows.artist_key <> named_songs.artist_key and lower(file_rows.title) <> lower(named_songs.title), false
    )
),

by_both as (
    select position, song_id from believable_ids semi join by_name using (position, song_id)
)

select position, song_id from by_both
union all
select position, song_id from by_name anti join by_both using (position)
union all
select position, song_id
from believable_ids
anti join by_name using (position)
qualify count(distinct lyric_id) over (partition by position) <= 1
order by position, song_id
