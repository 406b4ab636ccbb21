-- Among the spellings that fold to one key, show the best formed, and among those the commonest.
insert into names
with candidates as (
    select kind, key, tidied, max(rank) as rank, sum(songs) as songs
    from spellings
    where key <> ''
    group by kind, key, tidied
),

best as (
    select kind, key, arg_min(tidied, (-rank, -songs, tidied)) as name
    from candidates
    group by kind, key
)

select kind, spelling, key, tidied, rank, name
from spellings
join best using (kind, key)
