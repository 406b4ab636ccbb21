-- One row per song of a release, with the names under which it was published.
select song_ids.song_id, artist, album
from released_song_scores
join song_ids on released_id = released_song_scores.song_id
