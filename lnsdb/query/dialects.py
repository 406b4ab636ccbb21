"""Other databases' SQL as DuckDB's."""

import logging
import threading

from lnsdb.errors import LnsdbError
from lnsdb.messages import Parameter
from lnsdb.store import first_line


def translated(query: str, dialect: str) -> str:
    import sqlglot
    from sqlglot.errors import ErrorLevel, ParseError, SqlglotError

    if dialect == "duckdb":
        return query
    dialect = {"postgresql": "postgres", "sqlserver": "tsql", "mariadb": "mysql"}.get(dialect, dialect)
    if dialect not in (known := sorted(each.value for each in sqlglot.Dialects if each.value)):
        raise LnsdbError(Parameter("dialect", dialect), f": unknown. Choose from {', '.join(known)}.")
    # It warns of statements that it passes on untranslated; DuckDB then judges those.
    logger, thread = logging.getLogger("sqlglot"), threading.get_ident()
    logger.addFilter(others_only := lambda record: record.thread != thread)
    try:
        return ";\n".join(
            sqlglot.transpile(query, dialect, "duckdb", unsupported_level=ErrorLevel.RAISE, normalize_functions=False)
        )
    except ParseError as error:
        fault = error.errors[0] if error.errors else {}
        place = f' at "{fault["highlight"]}" on line {fault["line"]}' if fault else ""
        raise LnsdbError(
            f"Not valid {dialect} SQL{place}. Correct it, or leave out ", Parameter("dialect"), "."
        ) from error
    except SqlglotError as error:
        raise LnsdbError(
            f"Cannot translate from {dialect}: {first_line(error).rstrip('.')}. Use DuckDB's SQL."
        ) from error
    finally:
        logger.removeFilter(others_only)
