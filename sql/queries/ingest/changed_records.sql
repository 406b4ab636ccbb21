-- One row per incoming record that an earlier load holds in a copy of the file, or with other names or cells.
-- A copy starts with the same record. found_again lists the songs that this load has matched already.
with earlier as not materialized (
    select songs.*, path, first_record
    from songs
    join sources using (load_id, source)
),

copied as (
    select incoming.row, song_id
    from earlier
    join incoming using (record_key, first_record)
    anti join found_again using (song_id)
),

read_differently as (
    select incoming.row, song_id
    from earlier
    join incoming using (text_hash, position, path)
    where earlier.naming <> $naming and incoming.row not in (select row from copied)
),

-- The same names and text beside other cells, such as a later count of views or a shifted row number.
-- Each earlier song is paired with one record at most.
revisions as (
    select row, text_hash, path, [external_id, artist, title, album, year::varchar, genre] as names,
        row_number() over (partition by text_hash, path, names order by row) as turn
    from incoming
    anti join copied using (row)
    anti join read_differently using (row)
    where whole and coalesce(external_id, title) is not null
),

outdated as (
    select song_id, text_hash, path, [external_id, artist, title, album, year::varchar, genre] as names,
        row_number() over (partition by text_hash, path, names order by song_id) as turn
    from earlier
    semi join revisions using (text_hash, path)
    anti join copied using (song_id)
    anti join found_again using (song_id)
    where naming = $naming
)

select row, min(song_id) as song_id, false as renamed from copied group by row
union all
select row, min(song_id), $naming <> '' from read_differently group by row
union all
select row, song_id, true from revisions join outdated using (text_hash, path, names, turn)
