-- One row per artist with enough words among the passing songs, or among all, with a lyric for each of their works.
-- Fingerprints give the lyrics an order that no load can change.
with works as (
    select artist_key, arg_min(lyric, precedence) as lyric
    from vocabulary_songs
    where $every_song or song_id in (select song_id from passing)
    group by artist_key, work_id
)

select
    artist_key,
    count(*) as lyrics,
    sum(lyric.words)::bigint as words,
    list(lyric.lyric_id order by lyric.fingerprint) as lyric_ids
from works
group by artist_key
having sum(lyric.words) >= $sample_words
