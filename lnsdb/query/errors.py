"""DuckDB's complaints about a user's SQL, as one line with a suggestion."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import duckdb
from duckdb import DuckDBPyConnection

from lnsdb.catalogue import all_charts, did_you_mean
from lnsdb.errors import LnsdbError, is_interruption
from lnsdb.messages import Message, Parameter, Verb
from lnsdb.query.guard import FILES_ADVICE, WRITE_ADVICE
from lnsdb.store import run
from lnsdb.wording import quoted_names

_NO_TABLE = re.compile(r'Table with name "?(.+?)"? does not exist')
_NO_COLUMN = re.compile(
    r'(?:Referenced column|does not have a column named) "?(.+?)"?(?: not found| was not found|$)', re.M
)


@contextmanager
def explained(connection: DuckDBPyConnection, query: str, *, is_fragment: bool = False) -> Iterator[None]:
    """Turn errors in running this query into LnsdbError. Those met while streaming come as OSError.

    A fragment is a condition or an expression on songs, which the message starts by quoting.
    """
    try:
        yield
    except (duckdb.OutOfMemoryException, duckdb.InterruptException):
        raise
    except (duckdb.Error, OSError) as error:
        if is_interruption(error):
            raise KeyboardInterrupt from error
        if is_fragment:
            raise LnsdbError(" ".join(query.split()), ": ", _fragment_fault(connection, query, str(error))) from error
        raise LnsdbError(_explanation(connection, query, str(error))) from error


def _fragment_fault(connection: DuckDBPyConnection, fragment: str, message: str) -> str:
    if _NO_COLUMN.search(message) or _NO_TABLE.search(message):
        fault = _explanation(connection, f"{fragment} song_scores song_columns", message)
        return Message(fault, _chart_advice(connection))
    first_line = message.partition("\n")[0].rstrip(".!")
    advice = "Use the columns of song_scores and song_columns, with text in 'single quotes'."
    return f"{first_line}. {advice}{_chart_advice(connection) if 'Parser' in first_line else ''}"


def _chart_advice(connection: DuckDBPyConnection) -> str:
    names = [chart.name for chart in all_charts(connection)]
    return f" The charts are {quoted_names(names)}." if names else ""


def _explanation(connection: DuckDBPyConnection, query: str, message: str) -> str:
    if "read-only mode" in message:
        return Message("The query is refused, because it changes a database. ", WRITE_ADVICE)
    if "disabled by configuration" in message or "disabled through configuration" in message:
        return Message("The query is refused, because it uses other files. ", FILES_ADVICE)
    if found := _NO_TABLE.search(message):
        fault = f'No table or view "{found[1]}". {did_you_mean(found[1], _columns(connection))}'
        return Message(fault.rstrip(), " ", Verb("info", "relations"), " lists them.")
    if found := _NO_COLUMN.search(message):
        fault = f'No column "{found[1]}". {_column_advice(found[1], query, _columns(connection), message)}'
        return Message(fault.rstrip(), " ", Verb("info", "columns"), " lists them.")
    # A refusal by one of lnsdb's own functions needs no introduction by DuckDB.
    text, _, place = message.rpartition("UDF: LnsdbError: ")[2].partition("\nLINE ")
    text = " ".join(text.partition("\nAt:")[0].partition("Candidate functions")[0].split())
    if "Values were not provided" in text:
        return Message(f"{text}. Give each with ", Parameter("parameters", {"NAME": "VALUE"}), ".")
    line = f" (line {place.partition(':')[0]})" if place and "\n" in query.strip() else ""
    return f"{text.rstrip('.')}{line}" + ("" if text.endswith("?") else ".")


def _column_advice(name: str, query: str, columns: dict[str, list[str]], message: str) -> str:
    words = set(re.findall(r"\w+", query.lower()))
    in_reach = [column for relation in sorted(columns.keys() & words) for column in columns[relation]]
    in_reach += re.findall(r'"(?:\w+\.)?([^"]+)"', message.partition("Candidate bindings")[2].partition("\n")[0])
    elsewhere = [relation for relation, own in columns.items() if name.lower() in map(str.lower, own)]
    advice = did_you_mean(name, (column for column in in_reach if column.lower() != name.lower()))
    if elsewhere:
        advice += f" It is in {', '.join(elsewhere[:4])}."
    elif f'"{name}"' in query or re.search(rf"=\s*{re.escape(name)}", query):
        advice += " If it is text, put it in 'single quotes'."
    return advice.lstrip()


def _columns(connection: DuckDBPyConnection) -> dict[str, list[str]]:
    with suppress(duckdb.Error):  # A failed transaction answers nothing more.
        return dict(run(connection, "query/column_names"))
    return {}
