-- One row per spelling of the contested names, with its lyrics.
with lyrics as (
    select scope, folded, tidied, family_id, max(distinct_words) as distinct_words, list(lower(title)) as titles
    from spelled_lyrics
    semi join contested using (scope, folded)
    where kind = $kind
    group by all
)

select scope, folded, tidied, map(list(family_id), list(distinct_words)), flatten(list(titles))
from lyrics
group by scope, folded, tidied
order by scope, folded, tidied
