-- Among the spellings that fold to one key, show the best formed, and among those the commonest.
insert into names by name
with candidates as (
    select scope, folded, tidied, max(rank) as rank, sum(songs) as songs
    from spellings
    where folded <> ''
    group by scope, folded, tidied
),

best as (
    select scope, folded, folded as key, arg_min(tidied, (-rank, -songs, tidied)) as name
    from candidates
    group by scope, folded
)

from spellings
join best using (scope, folded)
