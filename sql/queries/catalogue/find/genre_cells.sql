-- The genre cells, as they were loaded, that list what was typed, or the key that rulings give it.
select cell
from genre_cells
where coalesce(list_contains(string_split(genre_key, ';'), $ruled_key), has_genre(genre, [$typed]))
