-- One row per song in a range, with its bag of words.
with bags as (
    select song, list(word_id) as word_ids, list(count::integer) as counts
    from counted_entries
    where song >= $first and song < $stop
    group by song
),

extras as (
    select song, map_from_entries(list((name, cell) order by name)) as extra
    from counted_cells
    where song >= $first and song < $stop
    group by song
)

select
    counted_songs.* exclude (song),
    coalesce(extra, map {}) as extra,
    coalesce(word_ids, []) as word_ids,
    coalesce(counts, []) as counts
from counted_songs
left join bags using (song)
left join extras using (song)
where song >= $first and song < $stop
order by song
