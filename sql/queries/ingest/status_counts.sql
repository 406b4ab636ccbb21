-- One row per status among the songs that one load added.
select status, count(*) as songs
from song_scores
where song_id >= $first_song_id
group by status
order by songs desc, status
