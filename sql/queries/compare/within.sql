-- One row per scored song that meets a condition. A lyric whose listed copies all fail it is left out altogether,
-- or another copy would put a chart's song among the rest.
with failed as (
    select family_id
    from song_values
    semi join listed using (song_id)
    group by family_id
    having not bool_or(song_id in (select song_id from meeting))
)

select song_id, family_id, value
from song_values
semi join meeting using (song_id)
anti join failed using (family_id)
