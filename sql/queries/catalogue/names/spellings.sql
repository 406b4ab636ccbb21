-- One row per spelling of one kind of name in use, with what is already known about it.
with used as (
    select 'artist' as kind, '' as scope, artist as spelling, count(*) as songs from songs group by all
    union all
    select 'album', coalesce(key, ''), album, count(*)
    from songs
    left join names on kind = 'artist' and spelling = artist
    group by all
),

known as (
    select distinct spelling, folded, tidied, rank from names where kind = $kind and folded is not null
)

select kind, scope, spelling, songs, folded, tidied, rank
from used
left join known using (spelling)
where kind = $kind and spelling is not null
