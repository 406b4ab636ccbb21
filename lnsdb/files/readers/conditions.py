"""A user's condition as text, with sqlglot, which is slow to import, left out where it has nothing to do."""


def on_listed_genres(condition: str) -> str:
    """The condition, with `genre` standing for any genre that a song lists."""
    if "genre" not in condition.lower():
        return condition
    from lnsdb.files.readers.genre_conditions import rewritten

    return rewritten(condition)
