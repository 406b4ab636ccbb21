-- One row per subject, from its chosen songs, near-identical ones taken together.
-- Its share is of all chosen songs that the tagger has seen, even those that fit no subject.
-- $few_songs lists the chosen ones if they are few. Unlike a join, a list spares checking the tags of all others.
with seen as materialized (
    select family_id, artist, subjects, lns, if($by_lns, lns, value) as value
    from scored_songs
    join (from current_tags where $few_songs::bigint[] is null or list_contains($few_songs::bigint[], song_id)) using (song_id)
    left join chosen using (song_id)
    where ($every_lns or chosen.song_id is not null) and ($by_lns or value is not null)
),

lyrics as (
    select subject, min(artist) as artist, family_lns(lns) as lns, family_lns(value) as value
    from (select *, unnest(subjects) as subject from seen)
    group by subject, family_id
)

select
    subject,
    count(*) as songs,
    count(*) / (select count(distinct family_id) from seen) as share,
    trimean(lns) as lns,
    count(distinct artist) as artists,
    if($is_share, avg(value), trimean(value)) as value
from lyrics
group by subject
