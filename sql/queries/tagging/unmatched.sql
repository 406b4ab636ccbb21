-- One row per row of a file that is about no song of the database, and why.
select
    position as record,
    id,
    artist,
    title,
    case
        when position in (select position from by_id) then 'the id is another song''s, or several songs'''
        when id is null and (artist is null or title is null) then 'needs an id, or an artist and a title'
        else 'no such song'
    end as reason
from file_rows
anti join resolved using (position)
order by position
