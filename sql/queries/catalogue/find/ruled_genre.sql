-- The key and the name that rulings give a typed genre, if any touch it. A name that only respells it stays as typed.
select key, if(fold_genre(name) = fold_genre($typed), $typed, name)
from ruled_genres
where fold_genre(spelling) = fold_genre($typed)
order by spelling <> $typed, lower(spelling) <> lower($typed), spelling
limit 1
