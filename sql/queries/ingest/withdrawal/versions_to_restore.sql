-- One row per song whose last change no remaining load supplied, with the version that the latest of them did.
create temp table restored as
with last_supplies as (
    select song_id, max(load_id) as last_load
    from supplies
    join records using (record_id)
    semi join earlier_versions using (song_id)
    group by song_id
)

select distinct on (song_id) earlier_versions.*, lyric_bags.lyric_id
from earlier_versions
join last_supplies using (song_id)
join (select song_id, load_id from songs) using (song_id)
left join lyric_bags using (fingerprint)
where load_id > last_load and since_load <= last_load
order by song_id, since_load desc;

-- And one per song that stays at its version, but has returned what it borrowed.
insert into restored by name
select returned.*, lyric_id
from returned
anti join restored using (song_id)
left join lyric_bags using (fingerprint)
where until_load is null
