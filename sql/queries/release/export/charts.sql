-- One row per chart entry and song or artist that it names. An unmatched entry has one row, with no id.
with named as (
    select distinct load_id, position, if(level = 'song', song_id, null) as song_id, artist_id
    from matches
    join charts using (load_id)
    join named_songs using (song_id)
    left join release_artists using (artist_key)
)

select name as chart, level, position, rank, artist, title, song_id, artist_id, year
from charts
join chart_entries using (load_id)
left join named using (load_id, position)
order by chart, position, song_id, artist_id
