-- One row per subject, and one with no subject for the songs that fit none. `songs` have it first.
with tagged as (
    select song_id, subject, score, coalesce(rank, 1) = 1 as is_first
    from current_tags
    left join song_subjects using (song_id)
)

select
    subject,
    count(*) filter (is_first) as songs,
    avg(score) filter (is_first) as mean_score,
    count(*) as songs_at_any_rank
from tagged
group by subject
order by subject is null, songs desc, subject
