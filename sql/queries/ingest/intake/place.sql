-- One row per wanted row, with its song and its record. New ones are numbered in the order of the rows.
with paired as (
    select row_id, source, position, is_wanted, coalesce(survivor, song_id, row_id) as song_id, record_id
    from incoming
    left join pairs using (row_id)
    left join twins using (song_id)
),

new_songs as (
    select row_id as song_id, row_id - sum((not is_new)::integer) over (order by row_id rows unbounded preceding)::bigint as issued_id
    from (select row_id, row_id in (select song_id from paired where is_wanted) as is_new from paired)
    qualify is_new
)

select
    row_id,
    source,
    position,
    coalesce(issued_id, song_id) as song_id,
    coalesce(
        record_id,
        (select coalesce(max(record_id), 0) from records)
            + sum((record_id is null)::integer) over (order by row_id rows unbounded preceding)::bigint
    ) as record_id
from paired
left join new_songs using (song_id)
where is_wanted
