-- How many songs are a file each, with the title in that file's name.
select count(distinct song_id)
from songs
join records using (song_id)
where position = 1 and contains(parse_filename(path), title)
