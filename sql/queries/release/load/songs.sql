-- One row per song of a release, as a load takes it, under an id past those that the database has issued.
select
    song_id + $shift as row_id,
    true as is_wanted,
    text_hash is not null as has_text,
    text_hash,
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
    status = 'not_a_lyric' as not_a_lyric,
    song_id in (select song_id from prose_songs) as prose
from released_song_scores
left join lyric_numbers on released_id = released_song_scores.lyric_id
left join released_extras using (song_id)
left join hashes using (song_id)
order by position
