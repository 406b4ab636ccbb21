"""A condition that names an artist, album or genre in a spelling that is shown under another name."""

from collections.abc import Iterator

import sqlglot
from duckdb import DuckDBPyConnection
from sqlglot import exp

from lnsdb.catalogue import NAME_KINDS, shown_name
from lnsdb.errors import LnsdbError


def with_shown_names(connection: DuckDBPyConnection, condition: str, *, may_widen: bool) -> str:
    """No song would meet such a spelling, so it is replaced, or unless `may_widen` refused."""
    try:
        tree = sqlglot.parse_one(condition, dialect="duckdb")
    except sqlglot.errors.SqlglotError:
        return condition
    for kind, literal in list(_compared_names(tree)):
        if (shown := shown_name(connection, kind, literal.name)).lower() == literal.name.lower():
            continue
        # Other artists' albums may have the shown name too.
        if kind == "album" or not may_widen:
            raise LnsdbError(
                f'The {kind} "{literal.name}" is part of "{shown}". Write that, '
                f"or for this spelling alone: song_id in (select song_id from songs where {kind} = {literal.sql()})"
            )
        literal.replace(exp.Literal.string(shown))
        condition = tree.sql("duckdb")
    return condition


def _compared_names(tree: exp.Expr) -> Iterator[tuple[str, exp.Expr]]:
    """Outside subqueries, whose columns are those of other tables."""
    for test in tree.find_all(exp.EQ, exp.NEQ, exp.NullSafeEQ, exp.NullSafeNEQ, exp.In):
        sides = [*test.iter_expressions()]
        sides += [item for side in sides if isinstance(side, exp.Array) for item in side.expressions]
        columns = [side.name.lower() for side in sides if isinstance(side, exp.Column)]
        if len(columns) == 1 and columns[0] in NAME_KINDS and not test.find_ancestor(exp.Select):
            yield from ((columns[0], side) for side in sides if side.is_string)
