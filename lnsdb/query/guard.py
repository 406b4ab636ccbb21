"""What a user's SQL may do.

`check` explains a refusal, and the store's sandboxed, read-only connection enforces it. The sandbox lets SQL
write where DuckDB spills, so COPY is kept from there by these checks alone.
"""

import re

import duckdb
from duckdb import DuckDBPyConnection

from lnsdb.errors import LnsdbError
from lnsdb.messages import Message, Parameter, Verb

# DuckDB's names for statements. MULTI is a PIVOT, among others.
_QUERIES = {"SELECT", "MULTI", "PRAGMA", "CALL"}
_USES_FILES = {"COPY", "ATTACH", "DETACH", "EXPORT", "IMPORT", "INSTALL", "FORCE", "LOAD"}
_CHANGES = {"ALTER", "COMMENT", "CREATE", "DELETE", "DROP", "INSERT", "MERGE", "TRUNCATE", "UPDATE"}
_EXPLAIN_OPTIONS = re.compile(r"\s*(?:analy[sz]e\b|\((?:analy[sz]e|format)\b[^)]*\))?", re.IGNORECASE)
# The functions that run a string as SQL. A name may be quoted, and blanks or comments may part it from its bracket.
_RUNS_TEXT = re.compile(
    r"""\b(query|json_execute_serialized_sql)["`]?(?:[^!-~]|--[^\n\r]*)*+(?:\(|/\*)""", re.IGNORECASE | re.ASCII
)

WRITE_ADVICE = Message("Allow that with ", Parameter("write", True), ".")
FILES_ADVICE = Message(
    "Allow that with ", Parameter("files", True), ", or save a query's rows with ", Verb("sql_to_file", "FILE"), "."
)


def check(connection: DuckDBPyConnection, query: str, *, write: bool = False, files: bool = False) -> None:
    """Refuse anything but one query, and name the parameter that would allow it."""
    statements = connection.extract_statements(query)
    if not files:
        refuse_hidden_sql(query)
        if _has_copy(connection, query):
            raise LnsdbError("COPY is refused, because it uses other files. ", FILES_ADVICE)
    for statement in statements:
        # DuckDB's parser has the last word on what is a query, and spares most of them sqlglot's import.
        if statement.type.name == "SELECT":
            continue
        keyword, kind = _keyword(connection, statement)
        if kind == "TRANSACTION":
            raise LnsdbError(f"{keyword} is not needed: the statements run as one transaction. Take it out.")
        if keyword in _USES_FILES:
            if not files:
                raise LnsdbError(f"{keyword} is refused, because it uses other files. ", FILES_ADVICE)
        elif keyword in _CHANGES and not write:
            raise LnsdbError(f"{keyword} is refused, because it changes the database. ", WRITE_ADVICE)
        elif kind not in _QUERIES and not (write or files):
            raise LnsdbError(f"{keyword} is refused, because it is not a query. ", WRITE_ADVICE)
    if len(statements) > 1 and not (write or files):
        raise LnsdbError("A second statement after a semicolon is refused. ", WRITE_ADVICE)


def refuse_hidden_sql(text: str) -> None:
    """For a query or a condition: SQL that is put together while it runs cannot be checked."""
    if found := _RUNS_TEXT.search(text):
        raise LnsdbError(f"{found[1]}() is refused, because the SQL that it runs could write files. Write that out.")


def _has_copy(connection: DuckDBPyConnection, query: str) -> bool:
    """At any depth, as in a WITH. A name or a string may be respelled and still parse, but a keyword may not."""
    try:
        connection.extract_statements(re.sub(r"\bcopy\b", "copy_", query, flags=re.IGNORECASE | re.ASCII))
    except duckdb.ParserException:
        return True
    return False


def _keyword(connection: DuckDBPyConnection, statement: duckdb.Statement) -> tuple[str, str]:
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
            return _keyword(connection, connection.extract_statements(explained)[0])
        except duckdb.ParserException:
            return kind, kind
    return (kind if keyword == "WITH" else keyword), kind
