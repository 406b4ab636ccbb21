-- One row per entry of a chart of artists, with its LNS or the reason why it has none.
with found as (
    select distinct position, if(lns is null, 'too_few_lyrics', 'scored') as status, lns
    from chart_matches
    join named_songs using (song_id)
    left join artist_scores using (artist)
    where load_id = $load_id
)

select position, rank, artist, coalesce(status, 'unmatched') as status, lns, year
from chart_entries
left join found using (position)
where load_id = $load_id
order by position
