-- The highest or lowest scored songs that pass the filters.
-- Of a song's versions that pass, one shows. The range of scores is then asked of that one.
with shown as (
    select unnest(arg_min(struct_pack(song_id, lns), precedence))
    from song_versions
    where $every_song or song_id in (select song_id from passing)
    group by work_id
),

in_range as materialized (
    select song_id, if($lowest, lns, -lns) as place
    from shown
    where lns between $min_lns and $max_lns
),

-- Only songs that reach the last place shown need their other columns.
leading_songs as (
    from in_range
    left join passing using (song_id)
    where place <= (select max(place) from (select place from in_range order by place limit $limit))
)

select song_id, external_id, artist, title, album, year, genre, unique_words, idf_trimean, lns,
    leading_songs.* exclude (song_id, place)
from song_scores
join leading_songs using (song_id)
order by place, if($lowest, idf_trimean, -idf_trimean), artist, title, song_id
limit $limit
