-- One row per listener's interpretation of a song. It has its first load's place, and its latest rating.
select
    min(load_id) as load_id,
    arg_min(position, supplied_interpretations.load_id) as position,
    song_id,
    interpretation,
    arg_max(rating, supplied_interpretations.load_id) as rating
from supplied_interpretations
group by song_id, interpretation
