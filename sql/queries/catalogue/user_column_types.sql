-- One row per column of the user's own, with the type that holds its values from every load.
select
    name,
    case when bool_and(all_integers) then 'bigint' when bool_and(all_numbers) then 'double' else 'varchar' end as type
from user_columns
group by name
order by min(load_id), name
