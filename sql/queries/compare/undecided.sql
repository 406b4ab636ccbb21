-- How many items have none but blank songs.
with songs_of_items as (
    select song_ids[1] as item, unnest(song_ids) as song_id from items
)

select count(*)
from (select item from songs_of_items group by item having bool_and(song_id in (select song_id from blank)))
