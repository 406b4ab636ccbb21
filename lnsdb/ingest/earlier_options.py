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
        paths = {_joined(self._lacking(earlier)): path for path, earlier in self._by_path}
        all_were_alike = len(paths) == 1
        otherwise = Message(" or, if that no longer holds, sync with ", Parameter("force", True), ".")
        for lacking, path in paths.items():
            if lacking and all_were_alike:
                yield Message("These songs were last loaded with ", lacking, ". Give the same again", otherwise)
            elif lacking:
                which = f"Some songs, as in {path}, were last loaded with "
                yield Message(which, lacking, ". Sync them apart from the others", otherwise)

    def _lacking(self, earlier: Mapping[str, Parameter]) -> list[Parameter]:
        return [
            option for name, option in earlier.items() if name not in self._given and not _goes_without_saying(option)
        ]


def _ways_to_read(options: Mapping[str, Any]) -> dict[str, Parameter]:
    """The options that change what a row says, with each column on its own."""
    ways = {role: Parameter("columns", {role: header}) for role, header in options.get("columns", {}).items()}
    return ways | {name: Parameter(name, options[name]) for name in ("pattern", "prose", "encoding") if name in options}


def _goes_without_saying(option: Parameter) -> bool:
    return option.name == "encoding" and codecs.lookup(str(option.value)).name == "utf-8"


def _joined(options: list[Parameter]) -> Message:
    parts: list[Part] = []
    for option in options:
        parts += [" and ", option] if parts else [option]
    return Message(*parts)
