-- The first chosen songs by LNS or by their `value`, each with its rank and the number ranked.
-- Of a song's versions that were chosen, one shows. The range of scores is then asked of that one.
with shown as (
    select unnest(arg_min(struct_pack(song_id, lns, value := if($by_lns, lns, value)), precedence))
    from song_versions
    left join chosen using (song_id)
    where $every_lns or chosen.song_id is not null
    group by work_id
),

in_range as materialized (
    select song_id, value, round(if($lowest, value, -value), 9) as place
    from shown
    where lns between $min_lns and $max_lns and value is not null
),

-- Only songs that reach the last place shown need their other columns.
leading_songs as (
    select song_id, value, rank() over (order by place) as rank
    from in_range
    where place <= (select max(place) from (select place from in_range order by place limit $limit))
)

select
    song_id, external_id, artist, title, album, year, genre, unique_words, idf_trimean, lns,
    value, rank, (select count(*) from in_range) as total
from song_scores
join leading_songs using (song_id)
order by rank, if($lowest, lns, -lns), if($lowest, idf_trimean, -idf_trimean), artist, title, song_id
limit $limit
