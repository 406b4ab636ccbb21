-- The genre cells, as they were loaded, that list what was typed, or the genre that rulings make it.
with ruled as (
    select arg_min(key, (spelling <> $typed, lower(spelling) <> lower($typed), spelling)) as key
    from ruled_genres
    where fold_genre(spelling) = fold_genre($typed)
)

select cell
from genre_cells, ruled
where coalesce(list_contains(string_split(genre_key, ';'), key), has_genre(genre, [$typed]))
