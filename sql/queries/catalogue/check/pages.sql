-- The texts on which a wrong verdict matters most: the highest scores, and the longest pages that were set aside.
with scored as (
    select song_id, lns from scored_songs order by lns desc, song_id limit $most
),

set_aside as (
    select song_id, null as lns
    from (select song_id from named_songs where not_a_lyric and not is_excluded)
    join song_texts using (song_id)
    order by strlen(lyrics) desc, song_id
    limit $most
)

select song_id, named_songs.artist, songs.title, lns, lyrics
from (from scored union all from set_aside)
join named_songs using (song_id)
join songs using (song_id)
join song_texts using (song_id)
where not prose
order by lns desc nulls last, song_id
