-- One row per song that has a cell, with that cell as the name of its part. Whole numbers lose their ".0".
select song_id, if($is_number, regexp_replace(cell::varchar, '\.0$', ''), cell::varchar) as part
from cells
