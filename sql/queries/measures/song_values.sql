-- One row per scored song, with its value of the chosen measure, which may be null.
with measured as (
    select song_id, columns(lambda name: name = $measure)::double as value
    from query_table($relation)
)

select song_id, family_id, value
from scored_songs
left join measured using (song_id)
