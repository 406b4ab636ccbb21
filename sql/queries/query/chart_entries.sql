-- One row per song of a chart. An entry's songs are its copies, remixes and live versions.
select song_id, min(position) as entry
from chart_matches
where load_id = $load_id
group by song_id
