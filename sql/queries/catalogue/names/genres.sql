-- One row per spelling of a genre that folds to one of these keys, as in folding_to.sql.
with listed as (
    select unnest(genres_in(cell)) as spelling, songs
    from (select genre as cell, count(*) as songs from songs group by genre)
),

spellings as (
    select spelling, fold_genre(spelling) as folded, sum(songs)::bigint as songs
    from listed
    group by spelling
)

select spelling, '', folded, folded, spelling, (spelling not in (lower(spelling), upper(spelling)))::integer as rank, songs
from spellings
semi join wanted using (folded)
order by rank desc, songs desc, spelling
