-- Whether a load's rulings are just those of the load before it that had any.
with rulings as (
    select load_id, list((action, kind, name, other, artist, song_id) order by position, song_id) as rulings
    from corrections
    group by load_id
)

select (select rulings from rulings where load_id = $load_id) is not distinct from arg_max(rulings, load_id)
from rulings
where load_id < $load_id
