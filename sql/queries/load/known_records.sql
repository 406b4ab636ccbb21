-- One row per incoming record that an earlier load holds, and whether this load has other names or cells for it.
-- Records match only within the same file: one with the same path, or a copy that starts with the same record.
-- found_again lists the songs that earlier batches of this load have matched.
with earlier as not materialized (
    select songs.*, path, first_record
    from songs
    join sources using (load_id, source)
),

-- Data frames share a label in place of a path, so only a record with a name is known by it.
unchanged as (
    select incoming.row, song_id
    from earlier
    join incoming using (record_key, path)
    where path not like '<%' or coalesce(incoming.external_id, incoming.title) is not null
),

unmatched as (
    from incoming
    where row not in (select row from unchanged)
),

copied as (
    select unmatched.row, song_id
    from earlier
    join unmatched using (record_key, first_record)
    anti join unchanged using (song_id)
    anti join found_again using (song_id)
),

read_differently as (
    select unmatched.row, song_id
    from earlier
    join unmatched using (text_hash, position, path)
    where earlier.naming <> $naming and unmatched.row not in (select row from copied)
),

-- The same names and text beside other cells, such as a later count of views or a shifted row number.
-- Each earlier song is paired with one record at most.
revisions as (
    select row, text_hash, path, [external_id, artist, title, album, year::varchar, genre] as names,
        row_number() over (partition by text_hash, path, names order by row) as turn
    from unmatched
    anti join copied using (row)
    anti join read_differently using (row)
    where whole and coalesce(external_id, title) is not null
),

outdated as (
    select song_id, text_hash, path, [external_id, artist, title, album, year::varchar, genre] as names,
        row_number() over (partition by text_hash, path, names order by song_id) as turn
    from earlier
    semi join revisions using (text_hash, path)
    anti join unchanged using (song_id)
    anti join copied using (song_id)
    anti join found_again using (song_id)
    where naming = $naming
)

select row, min(song_id) as song_id, false as renamed from (from unchanged union all from copied) group by row
union all
select row, min(song_id), $naming <> '' from read_differently group by row
union all
select row, song_id, true from revisions join outdated using (text_hash, path, names, turn)
