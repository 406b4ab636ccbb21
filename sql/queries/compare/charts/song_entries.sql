-- One row per entry of a chart of songs, with its LNS or the reason why it has none.
with versions as (
    select position, min(status) as status, family_lns(lns) as lns
    from chart_matches
    join song_scores using (song_id)
    left join lyric_families using (lyric_id)
    where load_id = $load_id
    group by position, coalesce(family_id, lyric_id)
),

found as (
    select position, if(count(lns) > 0, 'scored', max(status)) as status, median(lns) as lns
    from versions
    group by position
)

select position, rank, artist, title, coalesce(status, 'unmatched') as status, lns, year
from chart_entries
left join found using (position)
where load_id = $load_id
order by position
