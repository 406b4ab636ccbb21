-- The waiting rows, with whether an id or a title alone can stand for a song that was in another file.
with both_sides as (
    from rows
    union all
    from known
),

sole_ids as (
    select home, id, true as is_sole_id
    from both_sides
    semi join waiting using (home, id)
    group by home, id
    having count(distinct file) filter (row_id is null) = 1 and count(distinct file) filter (row_id is not null) = 1
),

sole_names as (
    select home, names, true as is_sole_name
    from both_sides
    semi join waiting using (home, names)
    group by home, names
    having count(row_id) = 1 and count(distinct song_id) = 1
),

-- A folder's files may each count from 1. One that continues another has mostly the same songs under the same ids.
continued as (
    select rows.file, count(*) as agreeing
    from pairs
    join rows using (row_id)
    join known on known.record_id = pairs.record_id
    where known.file <> rows.file and known.id = rows.id
    group by rows.file
)

select waiting.* replace (
    nullif(is_sole_id and (is_named or count(is_sole_id) over (partition by file) <= agreeing), false) as id_decides,
    if(is_sole_name, names_decide, null) as names_decide
)
from waiting
left join sole_ids using (home, id)
left join sole_names using (home, names)
left join continued using (file)
