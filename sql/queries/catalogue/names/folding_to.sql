-- One row per tidied spelling that folds to one of these keys. The best come first.
select tidied, scope, folded, key, name, max(rank) as rank, coalesce(sum(songs), 0)::bigint as songs
from names
semi join wanted using (folded)
where kind = $kind
group by all
order by rank desc, songs desc, tidied, scope
