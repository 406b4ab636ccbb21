-- One row per lyric among the chosen songs, near-identical ones taken together.
-- A lyric that several entries of a chart share belongs to the best ranked of them.
select
    family_id as unit,
    min((rank, entry)) filter (entry is not null)[2] as entry,
    min(rank) as rank,
    family_lns(value) as value
from chosen
join song_values using (song_id)
group by family_id
