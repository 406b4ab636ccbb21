-- One row per entry of a chart and song that it names: each record of a listed song, or each song of a listed artist.
select name as chart, song_id, rank, year as chart_year, position
from charts
join chart_entries using (load_id)
join chart_matches using (load_id, position)
