-- The highest or lowest albums, perhaps of some artists only.
select album, artist, lyrics, lns
from album_scores
where lyrics >= $min_lyrics
    and lns between $min_lns and $max_lns
    and ($artists is null or list_contains($artists, artist))
order by if($lowest, lns, -lns), album, artist
limit $limit
