-- Keep the versions that a remaining load supplied.
delete from earlier_versions
where (song_id, since_load) not in (
    select (song_id, since_load)
    from earlier_versions
    semi join (select song_id, load_id from supplies join records using (record_id)) as supplied
        on supplied.song_id = earlier_versions.song_id and load_id >= since_load and load_id < until_load
)
