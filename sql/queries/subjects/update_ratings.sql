-- Give interpretations that are loaded again their latest ratings.
update interpretations
set rating = latest.rating
from (
    select song_id, interpretation, max(rating) as rating
    from incoming
    join resolved using (position)
    where rating is not null
    group by song_id, interpretation
) as latest
where interpretations.song_id = latest.song_id and interpretations.interpretation = latest.interpretation
