-- Add a release's songs, their ids moved past those that the database has.
insert into songs by name
select
    song_id + $shift as song_id,
    $load_id as load_id,
    0 as source,
    song_id as position,
    external_id,
    artist_credit as artist,
    title,
    album,
    year,
    genre,
    coalesce(extra, map {}) as extra,
    lyric_numbers.lyric_id,
    status = 'not_a_lyric' as not_a_lyric
from released_song_scores
left join lyric_numbers on released_id = released_song_scores.lyric_id
left join released_extras using (song_id)
order by position
