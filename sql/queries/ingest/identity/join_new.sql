-- The pairs again, with a new song that several collections bring at once made one song.
with turns as (
    select
        row_id,
        collection,
        hash(*columns(lambda name: list_contains($evidence, name))) as key,
        row_number() over (partition by collection, key order by row_id) as turn
    from rows
    where is_wanted and columns(lambda name: list_contains($evidence, name)) is not null
),

alike as (
    select row_id, turns.collection, song_id = row_id as is_new, min(song_id) over (partition by key, turn) as shared_id
    from turns
    join pairs using (row_id)
),

joined as (
    select min(alike.row_id) as row_id, shared_id
    from alike
    anti join pairs on pairs.collection = alike.collection and pairs.song_id = shared_id
    where is_new
    group by alike.collection, shared_id
)

select row_id, collection, coalesce(shared_id, song_id) as song_id, record_id
from pairs
left join joined using (row_id)
