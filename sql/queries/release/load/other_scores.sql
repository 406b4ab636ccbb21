-- How many of a release's songs score otherwise here.
select count(*)
from released_song_scores as released
join song_scores on song_scores.song_id = released.song_id + $shift
where released.lns is distinct from song_scores.lns
