-- One row per incoming record that an earlier load holds, and whether this load names it differently.
-- Records match only within the same file: one with the same path, or a copy that starts with the same record.
with earlier as not materialized (
    select song_id, position, record_key, text_hash, path, first_record, naming
    from songs
    join sources using (load_id, source)
),

unchanged as (
    select incoming.row, song_id
    from earlier
    join incoming using (record_key)
    where earlier.path = incoming.path or earlier.first_record = incoming.first_record
),

read_differently as (
    select incoming.row, song_id
    from earlier
    join incoming using (text_hash, position, path)
    where earlier.naming <> $naming and incoming.row not in (select row from unchanged)
)

select row, min(song_id) as song_id, false as renamed from unchanged group by row
union all
select row, min(song_id), $naming <> '' from read_differently group by row
