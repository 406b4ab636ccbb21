-- One row per load. A load of several files has one checksum over theirs.
select
    load_id,
    kind,
    date_trunc('second', loaded_at) as loaded_at,
    records,
    changed,
    removed,
    options ->> 'name' as name,
    count(path) as files,
    min(path) || if(count(path) > 1, ', ...', '') as path,
    if(count(path) > 1, sha256(string_agg(sha256, ' ' order by source)), min(sha256)) as sha256,
    lnsdb_version,
    rules_version
from loads
left join sources using (load_id)
group by load_id, kind, loaded_at, records, changed, removed, options, lnsdb_version, rules_version
order by load_id
