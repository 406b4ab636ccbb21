-- Of these songs, the first of each artist's near-identical versions. Those without words count only if all are.
select min(song_id)
from named_songs
left join lyric_families using (lyric_id)
where song_id in (select unnest($ids))
group by artist_key, coalesce(family_id, lyric_id)
qualify coalesce(family_id, lyric_id) is not null or count(coalesce(family_id, lyric_id)) over () = 0
