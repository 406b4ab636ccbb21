-- One row per record that is new, or stands elsewhere than it did.
select record_id, placed.song_id, source, placed.position
from (select distinct on (record_id) * from placed) as placed
join files using (source)
left join records using (record_id)
where (
    placed.song_id, $name::varchar, files.file, files.path, placed.position,
    files.sha256, files.first_record, files.id_header, $is_release
) is distinct from (
    records.song_id, records.collection, records.file, records.path, records.position,
    records.sha256, records.first_record, records.id_header, records.is_release
)
