-- For SQLite: one row per table, view and full-text index, in that order. Other virtual tables may need an extension.
select name, case when type = 'view' then 'view' when rootpage then 'table' else 'search index' end
from sqlite_master
where type = 'view' or (type = 'table' and (rootpage or sql like '%using fts%'))
order by not rootpage, type, rowid
