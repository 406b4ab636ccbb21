-- One row per record that is new, or stands elsewhere than it did.
select distinct on (record_id)
    record_id, song_id, $name::varchar as collection, file, path, position, sha256, first_record, id_header,
    $is_release as is_release
from placed
join files using (source)
except
from records semi join placed using (record_id)
order by record_id
