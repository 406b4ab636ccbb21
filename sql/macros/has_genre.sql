-- Whether a cell lists any of the wanted genres, in any spelling. A wanted 'pop;rock' asks for both.
create or replace macro has_genre(cell, wanted) as
    (cell is null or len(wanted) > 0) and list_bool_or(list_transform(wanted::varchar[], lambda one: cell = one or (
        genres_in(one) <> [] and list_has_all(
            list_transform(genres_in(cell), lambda listed: fold_genre(listed)),
            list_transform(genres_in(one), lambda asked: fold_genre(asked))
        )
    )))
