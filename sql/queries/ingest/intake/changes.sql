-- One row per song that a sync adds, changes, removes or merges into its twin, as a person would know it.
with changes as (
    select 'added' as change, song_id from added
    union all
    select 'changed', song_id from changed
    union all
    select if(song_id in (select song_id from twins), 'merged', 'removed'), song_id from removed
)

select change, song_id, external_id, artist, title, min(path) filter (not starts_with(path, '<')) as path
from changes
join songs using (song_id)
left join records using (song_id)
group by all
order by change, song_id
