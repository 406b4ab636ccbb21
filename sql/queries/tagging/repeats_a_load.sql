-- Whether an earlier load of the same path supplied just what this one does.
with checksums as (
    select load_id, sum(hash(struct_pack(*columns(* exclude (load_id))))) as checksum
    from query_table($table)
    group by load_id
)

select exists (
    from checksums
    semi join (select load_id from sources where path = $path) using (load_id)
    where checksum = (select checksum from checksums where load_id = $load_id)
)
