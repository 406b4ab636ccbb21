-- One song for each lyric that only one of the given artists recorded, and nobody else.
select min(song_id) as song_id, any_value(place) as place
from scored_songs
join exclusive_lyrics using (family_id, artist)
join given using (artist)
group by family_id
