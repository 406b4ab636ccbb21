"""What a user's SQL may do.

`check` explains a refusal, and the store's sandboxed, read-only connection enforces it.
"""

import re

import duckdb

from lnsdb.errors import LnsdbError

# DuckDB's names for statements. MULTI is a PIVOT, among others.
_QUERIES = {"SELECT", "MULTI", "PRAGMA", "CALL"}
_USES_FILES = {"COPY", "ATTACH", "DETACH", "EXPORT", "IMPORT", "INSTALL", "FORCE", "LOAD"}
_CHANGES = {"ALTER", "COMMENT", "CREATE", "DELETE", "DROP", "INSERT", "MERGE", "TRUNCATE", "UPDATE"}
_EXPLAIN_OPTIONS = re.compile(r"\s*(?:analy[sz]e\b|\((?:analy[sz]e|format)\b[^)]*\))?", re.IGNORECASE)

WRITE_ADVICE = "Allow that with --write (in Python, write=True)."
FILES_ADVICE = "Allow that with --files (in Python, files=True), or save a query's rows with --output FILE."


def check(statements: list[duckdb.Statement], *, write: bool = False, files: bool = False) -> None:
    """Refuse, with the flag that would allow it, anything but one query."""
    for statement in statements:
        # DuckDB's parser has the last word on what is a query, and spares most of them sqlglot's import.
        if statement.type.name == "SELECT":
            continue
        keyword, kind = _keyword(statement)
        if kind == "TRANSACTION":
            raise LnsdbError(f"{keyword} is not needed: the statements run as one transaction. Take it out.")
        if keyword in _USES_FILES:
            if not files:
                raise LnsdbError(f"{keyword} is refused, because it uses other files. {FILES_ADVICE}")
        elif keyword in _CHANGES and not write:
            raise LnsdbError(f"{keyword} is refused, because it changes the database. {WRITE_ADVICE}")
        elif kind not in _QUERIES and not (write or files):
            raise LnsdbError(f"{keyword} is refused, because it is not a query. {WRITE_ADVICE}")
    if len(statements) > 1 and not (write or files):
        raise LnsdbError(
            "A second statement after a semicolon is refused. Run one at a time, or a script with --write."
        )


def _keyword(statement: duckdb.Statement) -> tuple[str, str]:
    """The word that says what a statement does, and DuckDB's name for it. EXPLAIN is looked through."""
    import sqlglot

    kind = statement.type.name
    try:
        tokens = sqlglot.tokenize(statement.query, "duckdb")
    except sqlglot.errors.TokenError:
        return kind, kind
    keyword = tokens[0].text.upper().split()[0] if tokens else kind
    if keyword == "EXPLAIN":
        explained = _EXPLAIN_OPTIONS.sub("", statement.query[tokens[0].end + 1 :], count=1)
        try:
            return _keyword(duckdb.extract_statements(explained)[0])
        except duckdb.ParserException:
            return kind, kind
    return (kind if keyword == "WITH" else keyword), kind
