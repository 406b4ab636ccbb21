"""What `genre` means in a user's condition, on a file or on the database: any genre that the song lists."""

import sqlglot
from sqlglot import exp

from lnsdb.errors import LnsdbError

GENRE_MACROS = ("has_genre", "has_genre_like", "known_genres")
# lower(genre) = 'pop' means what genre = 'pop' does.
_WRAPPERS = (exp.Paren, exp.Lower, exp.Upper, exp.Trim, exp.Collate, exp.Coalesce)
_EQUALITIES = (exp.EQ, exp.NEQ, exp.NullSafeEQ, exp.NullSafeNEQ)


def with_listed_genres(condition: exp.Expr) -> exp.Expr:
    """A copy whose comparisons with `genre` call the macros has_genre and has_genre_like.

    A negation holds if no listed genre fits. Without a genre, a song meets neither a comparison nor its negation.
    """
    return condition.transform(lambda node: _on_listed_genres(node) or node)


def rewritten(condition: str) -> str:
    """`with_listed_genres` on text. A condition that compares no genre stays as it was typed."""
    try:
        tree = sqlglot.parse_one(condition, dialect="duckdb")
    except sqlglot.errors.SqlglotError:
        raise LnsdbError(f"{condition}: cannot tell what this asks of the genre. Write it more plainly.") from None
    listed = with_listed_genres(tree)
    return condition if listed == tree else listed.sql("duckdb")


def _on_listed_genres(node: exp.Expr) -> exp.Expr | None:
    if isinstance(node, _EQUALITIES) and _is_genre(node.left) != _is_genre(node.right):
        genre, other = (node.left, node.right) if _is_genre(node.left) else (node.right, node.left)
        if other.is_number or (wanted := _wanted(other, is_negated=isinstance(node, exp.NEQ))) is None:
            return None
        test = _has_genre(genre, wanted)
        if isinstance(node, exp.NullSafeEQ | exp.NullSafeNEQ):
            test = exp.func("coalesce", test, exp.NullSafeEQ(this=_cell(genre), expression=other.copy()))
        return _negated(test, isinstance(node, exp.NEQ | exp.NullSafeNEQ))
    if not isinstance(node, exp.In | exp.Like | exp.ILike | exp.Is) or not _is_genre(node.this):
        return None
    if isinstance(node, exp.In):
        if any(each.is_number for each in node.expressions):
            return None
        wanted = node.args.get("query") or node.args.get("field") or exp.array(*node.expressions)
        return _has_genre(node.this, wanted.unnest())
    if isinstance(node, exp.Is):
        test = _once_per_cell(exp.Is(this=_cell(node.this), expression=node.expression.copy()))
    elif isinstance(node.parent, exp.Escape):
        return None
    else:
        test = _once_per_cell(exp.func("has_genre_like", _cell(node.this), node.expression.copy()))
    return _negated(test, bool(node.args.get("negate")))


def _wanted(other: exp.Expr, *, is_negated: bool) -> exp.Expr | None:
    """`= any` is `in`, and `<> all` is `not in`. The other two ask about no one genre."""
    # sqlglot takes all([...]) for a function.
    if isinstance(other, exp.Anonymous) and other.name.lower() == "all":
        other = exp.All(this=other.expressions[0])
    if not isinstance(other, exp.Any | exp.All):
        return exp.array(other)
    return other.this.unnest() if isinstance(other, exp.All) == is_negated else None


def _is_genre(node: exp.Expr) -> bool:
    while isinstance(node, _WRAPPERS):
        node = node.this
    return isinstance(node, exp.Column) and node.name.lower() == "genre"


def _cell(genre: exp.Expr) -> exp.Expr:
    """With NULL for a placeholder such as "Unknown", which a file may still hold."""
    return genre.transform(
        lambda node: exp.func("known_genres", node) if isinstance(node, exp.Column) and _is_genre(node) else node
    )


def _has_genre(genre: exp.Expr, wanted: exp.Expr) -> exp.Expr:
    wanted = exp.array(wanted) if isinstance(wanted, exp.Query) else wanted.copy()
    return _once_per_cell(exp.func("has_genre", _cell(genre), wanted))


def _once_per_cell(test: exp.Expr) -> exp.Expr:
    """DuckDB runs a correlated subquery once for each distinct value, and cells repeat. Rows may change order."""
    return exp.select(test).subquery()


def _negated(test: exp.Expr, negate: bool) -> exp.Expr:
    return exp.paren(exp.not_(test)) if negate else test
