-- The name of the genre that a ruling joins a spelling to, or NULL.
select if(bool_and(fold_genre(name) <> fold_genre($typed)), arg_min(name, (spelling <> $typed, spelling)), null)
from ruled_genres
where fold_genre(spelling) = fold_genre($typed)
