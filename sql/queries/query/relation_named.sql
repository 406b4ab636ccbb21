select table_name
from information_schema.tables
where lower(table_name) = lower($name)
