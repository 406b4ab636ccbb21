-- For SQLite: one row per table and view. A full-text index mostly repeats a table, so it counts only where all the
-- other tables are its own. Other virtual tables may need an extension.
select name, type
from sqlite_master as listed
where type = 'view'
    or (type = 'table' and rootpage)
    or (
        sql like 'create virtual table%using fts%'
        and not exists (select 1 from sqlite_master where type = 'table' and instr(name || '_', listed.name || '_') <> 1)
    )
