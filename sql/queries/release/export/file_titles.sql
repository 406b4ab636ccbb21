-- How many songs are a file each, with the title in that file's name.
select count(*)
from songs
join sources using (load_id, source)
where position = 1 and contains(parse_filename(path), title)
