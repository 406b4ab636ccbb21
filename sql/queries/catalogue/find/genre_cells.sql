-- The genre cells, as they were loaded, that list what was typed.
select cell from genre_cells where has_genre(genre, [$typed])
