-- One row per song, with further columns that came with it.
select song_id, columns(lambda name: list_contains($names, name))
from song_columns
order by song_id
