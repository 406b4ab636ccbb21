-- One row per year, from its chosen lyrics. A chart's year comes before a song's own, and its entry is one lyric.
with dated as (
    select song_id, family_id, artist, lns, entry, coalesce(chart_years.year, scored_songs.year) as year
    from scored_songs
    left join chart_years using (song_id)
    left join entries using (song_id)
),

families as (
    select
        year,
        min(entry) as entry,
        min(artist) as artist,
        family_lns(lns) as lns,
        family_lns(if($by_lns, lns, value)) as value
    from dated
    left join chosen using (song_id)
    where year is not null and ($every_lns or chosen.song_id is not null)
    group by year, family_id
),

lyrics as (
    select year, artist, lns, value from families where entry is null
    union all
    select min(year), min(artist), median(lns), median(value) from families where entry is not null group by entry
)

select
    year,
    count(*) as lyrics,
    trimean(lns) as lns,
    count(distinct artist) as artists,
    if($is_share, avg(value), trimean(value)) as value
from lyrics
where value is not null
group by year
