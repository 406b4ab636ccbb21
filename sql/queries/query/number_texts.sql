-- One row per set of columns that had decimal commas in a file, with the songs of such files and their cells.
select coalesce(decimal_commas, []) as commas, list(song_id order by song_id), list(number order by song_id)
from texts
join songs using (song_id)
group by commas
order by commas
