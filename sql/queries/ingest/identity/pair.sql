-- One row per waiting row that has the same evidence as a song not yet taken: the first with the first, and so on.
-- Each collection can take a song once, or with $once_a_load all of them together.
with wanting as (
    select
        row_id,
        collection,
        owner,
        if($once_a_load, 0, collection) as taker,
        hash(*columns(lambda name: list_contains($evidence, name))) as key,
        row_number() over (partition by taker, key order by row_id) as turn
    from waiting
    where columns(lambda name: list_contains($evidence, name)) is not null
        and (id is null or $lacking_id::varchar is distinct from 'row')
),

offered as (
    select song_id, hash(*columns(lambda name: list_contains($evidence, name))) as key
    from known
    where columns(lambda name: list_contains($evidence, name)) is not null
        and (id is null or $lacking_id::varchar is distinct from 'song')
),

free as (
    select taker, key, song_id, row_number() over (partition by taker, key order by song_id) as turn
    from (select distinct taker, key, song_id from offered join (from wanting where turn = 1) using (key))
    anti join (select if($once_a_load, 0, collection) as taker, song_id from pairs) using (taker, song_id)
)

select row_id, wanting.collection, song_id, min(record_id) as record_id
from wanting
join free using (taker, key, turn)
left join (select song_id, owner, record_id from known) using (song_id, owner)
group by all
