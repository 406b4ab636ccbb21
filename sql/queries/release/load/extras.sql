-- The further columns of a release, as the map that songs keep them in.
insert into released_extras
select song_id, map_from_entries(list((name, cell)))
from (
    unpivot (select song_id, columns(* exclude (song_id))::varchar from released_song_columns)
    on columns(* exclude (song_id))
    into name name value cell
)
group by song_id
