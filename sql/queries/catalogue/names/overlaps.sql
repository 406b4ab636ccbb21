-- One row per two folded names that share a twentieth or more of the smaller one's lyrics, the surest first.
-- A lyric that many names have, such as a carol, says nothing about any two of them.
with held as materialized (
    select scope, folded, family_id, min(tidied) as tidied, min(name) as name
    from spelled_lyrics
    where kind = $kind
    group by scope, folded, family_id
),

sizes as (
    select scope, folded, count(*) as lyrics from held group by scope, folded
),

shared as materialized (
    from held
    semi join (select scope, family_id from held group by all having count(*) between 2 and 8) using (scope, family_id)
    join sizes using (scope, folded)
)

select
    scope,
    min(smaller.name) as name,
    min(larger.name) as other,
    min(smaller.tidied) as spelling,
    min(larger.tidied) as other_spelling,
    count(*) as shared,
    smaller.lyrics,
    larger.lyrics as other_lyrics
from shared as smaller
join shared as larger using (scope, family_id)
where (smaller.lyrics, smaller.folded) < (larger.lyrics, larger.folded)
group by scope, smaller.folded, larger.folded, smaller.lyrics, larger.lyrics
having count(*) * 20 >= smaller.lyrics
order by count(*) desc, smaller.folded, larger.folded, scope
