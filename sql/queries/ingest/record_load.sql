insert into loads
values ($load_id, $kind, now() at time zone 'UTC', $lnsdb_version, (from cleaning_rules), $options, $records, $changed, $removed)
