-- The songs whose LNS is nearest to the mean of the given ones', without those or their other versions.
-- At the same LNS, a nearer IDF trimean means a nearer length too.
with given as (
    select family_id, lns, idf_trimean
    from scored_songs
    join lyric_quartiles using (lyric_id)
    where song_id in (select unnest($song_ids))
),

target as (
    select avg(lns) as target_lns, avg(idf_trimean) as target_trimean
    from given
),

shown as (
    select arg_min(song_id, (title is null, abs(lns - target_lns), song_id)) as song_id
    from scored_songs
    anti join given using (family_id)
    cross join target
    group by family_id, artist_key
)

select
    song_id, external_id, artist, title, album, year, genre, unique_words, idf_trimean, lns,
    round(abs(lns - target_lns), 9) as distance
from song_scores
semi join shown using (song_id)
cross join target
order by distance, abs(idf_trimean - target_trimean), song_id
limit $limit
