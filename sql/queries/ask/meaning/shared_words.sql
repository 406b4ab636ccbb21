-- One row per artist's place and word that the songs at place -1 use too, with the lesser share of songs that use it.
with entries as (
    select place, size, unnest(word_ids) as word_id
    from (select song_id, place, count(*) over (partition by place) as size from given)
    join songs using (song_id)
    join lyric_bags using (lyric_id)
),

shares as materialized (
    select place, word_id, count(*) / size as share
    from entries
    group by place, size, word_id
)

select theirs.place, word, least(theirs.share, ours.share) as share
from shares as theirs
join shares as ours using (word_id)
join words using (word_id)
where ours.place = -1 and theirs.place >= 0
