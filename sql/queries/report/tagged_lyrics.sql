-- How many lyrics the tagger has seen, near-identical ones taken together, and how many of them got no subject.
with lyrics as (
    select bool_or(len(subjects) > 0) as has_subject
    from scored_songs
    join current_tags using (song_id)
    group by family_id
)

select count(*) as tagged, count(*) filter (has_subject is not true) as without_a_subject
from lyrics
