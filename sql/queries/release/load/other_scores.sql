-- How many of a release's songs score otherwise here.
select count(*)
from released_song_scores as released
join song_ids on released_id = released.song_id
join song_scores on song_scores.song_id = song_ids.song_id
where released.lns is distinct from song_scores.lns
