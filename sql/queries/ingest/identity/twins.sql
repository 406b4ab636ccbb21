-- One row per song that doubles another, with the oldest of its kind. Songs that one load supplied are no twins.
with matched as (
    select rows.* replace (pairs.song_id as song_id)
    from rows
    join pairs using (row_id)
    where is_wanted
),

spare as (
    from known anti join pairs using (song_id)
),

alike as materialized (
    select matched.song_id as kept, spare.song_id as twin
    from matched
    join spare using (id)
    where matched.file = spare.file or matched.names = spare.names or matched.lyric = spare.lyric
    union
    select matched.song_id, spare.song_id
    from matched
    join spare using (file, is_whole_file)
    union
    select matched.song_id, spare.song_id
    from matched
    join spare using (home, lyric)
    where spare.id is null
    union
    select matched.song_id, spare.song_id
    from matched
    join spare using (file, names)
    where spare.id is null
),

suppliers as (
    select song_id, list(load_id) as load_ids
    from supplies
    join records using (record_id)
    where song_id in (select kept from alike union select twin from alike)
    group by song_id
),

doubled as (
    select twin, min(kept) as kept
    from alike
    join suppliers as of_kept on of_kept.song_id = kept
    join suppliers as of_twin on of_twin.song_id = twin
    group by twin
    having not bool_or(list_has_any(of_kept.load_ids, of_twin.load_ids))
),

kinds as (
    select list_append(list(twin), kept) as song_ids
    from doubled
    group by kept
)

select song_id, survivor
from (select unnest(song_ids) as song_id, list_min(song_ids) as survivor from kinds)
where song_id <> survivor
