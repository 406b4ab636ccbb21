insert into records by name
select
    record_id, song_id, $name::varchar as collection, file, path, position, sha256, first_record, id_header,
    $is_release as is_release
from new_records
join files using (source)
order by record_id
