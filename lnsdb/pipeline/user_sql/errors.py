"""DuckDB's complaints about a user's SQL, as one line with a suggestion."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from difflib import get_close_matches

import duckdb
from duckdb import DuckDBPyConnection

from lnsdb.errors import LnsdbError
from lnsdb.pipeline.user_sql.guard import FILES_ADVICE, WRITE_ADVICE
from lnsdb.store.queries import run

_NO_TABLE = re.compile(r'Table with name "?(.+?)"? does not exist')
_NO_COLUMN = re.compile(
    r'(?:Referenced column|does not have a column named) "?(.+?)"?(?: not found| was not found|$)', re.M
)


@contextmanager
def explained(connection: DuckDBPyConnection, query: str, where: str = "") -> Iterator[None]:
    """Turn errors in running this query into LnsdbError. Those met while streaming come as OSError."""
    try:
        yield
    except (duckdb.OutOfMemoryException, duckdb.InterruptException):
        raise
    except (duckdb.Error, OSError) as error:
        if "KeyboardInterrupt" in str(error) or "INTERRUPT" in str(error):
            raise KeyboardInterrupt from error
        raise LnsdbError(where + _explanation(connection, query, str(error))) from error


def _explanation(connection: DuckDBPyConnection, query: str, message: str) -> str:
    if "read-only mode" in message:
        return f"The query is refused, because it changes a database. {WRITE_ADVICE}"
    if "disabled by configuration" in message or "disabled through configuration" in message:
        return f"The query is refused, because it uses other files. {FILES_ADVICE}"
    if found := _NO_TABLE.search(message):
        suggestion = _did_you_mean(found[1], _columns(connection))
        return f'No table or view "{found[1]}". {suggestion}`lnsdb info relations` lists them.'
    if found := _NO_COLUMN.search(message):
        return f'No column "{found[1]}". {_column_advice(found[1], query, _columns(connection), message)}'
    text, _, place = message.partition("\nLINE ")
    text = " ".join(text.partition("\nAt:")[0].partition("Candidate functions")[0].split())
    if "Values were not provided" in text:
        text += ". Give each with --param NAME=VALUE"
    line = f" (line {place.partition(':')[0]})" if place and "\n" in query.strip() else ""
    return f"{text.rstrip('.')}{line}" + ("" if text.endswith("?") else ".")


def _column_advice(name: str, query: str, columns: dict[str, list[str]], message: str) -> str:
    words = set(re.findall(r"\w+", query.lower()))
    in_reach = [column for relation in sorted(columns.keys() & words) for column in columns[relation]]
    in_reach += re.findall(r'"(?:\w+\.)?([^"]+)"', message.partition("Candidate bindings")[2].partition("\n")[0])
    elsewhere = [relation for relation, own in columns.items() if name.lower() in map(str.lower, own)]
    advice = _did_you_mean(name, (column for column in in_reach if column.lower() != name.lower()))
    if elsewhere:
        advice += f"It is in {', '.join(elsewhere[:4])}. "
    elif f'"{name}"' in query:
        advice += "If it is text, put it in 'single quotes'. "
    return f"{advice}`lnsdb info columns` lists them."


def _did_you_mean(name: str, names: Iterable[str]) -> str:
    known = list(dict.fromkeys(names))
    close = get_close_matches(name.lower(), known, n=1) or [each for each in known if name.lower() in each]
    return f'Did you mean "{close[0]}"? ' if close else ""


def _columns(connection: DuckDBPyConnection) -> dict[str, list[str]]:
    with suppress(duckdb.Error):  # A failed transaction answers nothing more.
        return dict(run(connection, "info/column_names"))
    return {}
