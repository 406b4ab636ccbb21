-- One row per collection that has lost more than half of its songs.
with held as (
    select distinct home, coalesce(survivor, song_id) as song_id
    from known
    left join twins using (song_id)
    where home is not null
),

present as (
    select distinct home, song_id, true as is_present
    from placed
    join files using (source)
)

select home, count(*) filter (is_present is null) as lost, count(*) as songs
from held
left join present using (home, song_id)
group by home
having 2 * lost > songs
order by home
