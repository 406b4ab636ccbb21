-- The songs whose LNS is nearest to the mean of the given ones', without those or their other versions.
-- At the same LNS, a nearer IDF trimean means a nearer length too.
with given as (
    select work_id, lns, idf_trimean
    from song_versions
    join lyric_quartiles using (lyric_id)
    where song_id in (select unnest($song_ids))
),

target as (
    select avg(lns) as target_lns, avg(idf_trimean) as target_trimean
    from given
),

versions_of_given as (
    select song_id
    from song_versions
    semi join given using (work_id)
)

select
    song_id, external_id, artist, title, album, year, genre, unique_words, idf_trimean, lns,
    round(abs(lns - target_lns), 9) as distance
from distinct_songs
anti join versions_of_given using (song_id)
cross join target
where lns between $min_lns and $max_lns
order by distance, abs(idf_trimean - target_trimean), artist, title, song_id
limit $limit
