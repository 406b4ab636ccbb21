-- Give each pending song the measures of its bag, and of the first song that has its text.
insert into measures_of_songs by name
select pending.*, by_lyric.* exclude (lyric_id), ordered.* exclude (song_id)
from pending
join songs using (song_id)
join by_lyric on by_lyric.lyric_id = coalesce(songs.lyric_id, 0)
left join texts using (song_id)
left join ordered on ordered.song_id = coalesce(texts.first_song_id, pending.song_id)
order by pending.song_id
