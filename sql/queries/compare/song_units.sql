-- One row per lyric among the chosen songs, near-identical ones taken together.
-- A lyric that several entries of a chart share belongs to the best ranked of them.
-- Its year is the earliest, and its artist the first who recorded it. A year that the song was chosen with comes first.
select
    family_id as unit,
    min((rank, entry)) filter (entry is not null)[2] as entry,
    min(rank) as rank,
    family_lns(value) as value,
    coalesce(min(chosen.year), min(named_songs.year)) as year,
    arg_min(artist, (coalesce(named_songs.year, 9999), artist)) as artist,
    list(song_id) as song_ids
from chosen
join song_values using (song_id)
join named_songs using (song_id)
group by family_id
