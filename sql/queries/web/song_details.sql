-- One row per listed song, in their order, with what a list shows beside its names.
select level, explicit, subjects
from listed
left join (from song_audience semi join listed using (song_id)) using (song_id)
left join (from current_tags semi join listed using (song_id)) using (song_id)
order by place
