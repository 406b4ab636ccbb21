"""A sync that lacks an option with which its songs were loaded would read them as other songs."""

import codecs
import json
from collections.abc import Iterator, Mapping
from typing import Any

from duckdb import DuckDBPyConnection

from lnsdb.ingest.intake import Plan
from lnsdb.messages import Message, Parameter, Part
from lnsdb.store import run


class EarlierOptions:
    """Compares the options that are given now with those of the loads that last supplied a plan's records."""

    def __init__(self, connection: DuckDBPyConnection, plan: Plan, given: Mapping[str, Any]) -> None:
        loads = run(connection, "ingest/latest_options", placed=plan.placed, gone=plan.gone)
        self._given = _ways_to_read(given)
        self._by_path = [(path, _ways_to_read(json.loads(options))) for options, path in loads]

    @property
    def differ(self) -> bool:
        return any(earlier != self._given for _, earlier in self._by_path)

    def refusals(self) -> Iterator[Message]:
        """What has been forgotten, and what to do."""
        forgotten: dict[Message, str] = {}
        for path, earlier in self._by_path:
            lacking = [option for name, option in earlier.items() if name not in self._given]
            forgotten.setdefault(_joined(lacking), path)
        otherwise = Message(" or, if that no longer holds, sync with ", Parameter("force", True), ".")
        for options in filter(None, forgotten):
            if len(forgotten) == 1:
                yield Message("These songs were last loaded with ", options, ". Give the same again", otherwise)
            else:
                which = f"Some songs, as in {forgotten[options]}, were last loaded with "
                yield Message(which, options, ". Sync them apart from the others", otherwise)


def _ways_to_read(options: Mapping[str, Any]) -> dict[str, Parameter]:
    """The options that change what a row says, with each column on its own."""
    ways = {role: Parameter("columns", {role: header}) for role, header in options.get("columns", {}).items()}
    ways |= {name: Parameter(name, options[name]) for name in ("pattern", "prose", "encoding") if name in options}
    if "encoding" in ways and codecs.lookup(options["encoding"]).name == "utf-8":
        del ways["encoding"]
    return ways


def _joined(options: list[Parameter]) -> Message:
    parts: list[Part] = []
    for option in options:
        parts += [" and ", option] if parts else [option]
    return Message(*parts)
