"""A sync that lacks an option with which its songs were loaded would read them as other songs."""

import codecs
import json
from collections.abc import Iterator, Mapping
from typing import Any

from duckdb import DuckDBPyConnection

from lnsdb.ingest.intake import Plan
from lnsdb.messages import Parameter
from lnsdb.store import run


def forgotten_options(connection: DuckDBPyConnection, plan: Plan, given: Mapping[str, Any]) -> list[Parameter]:
    """Those of the loads that last supplied what the plan reads or withdraws. None, if it leaves every song alone."""
    if not len(plan.taken) and not len(plan.gone):
        return []
    loads = run(connection, "ingest/latest_options", placed=plan.placed, gone=plan.gone)
    return list({str(option): option for (load,) in loads for option in _lacking(json.loads(load), given)}.values())


def _lacking(earlier: Mapping[str, Any], given: Mapping[str, Any]) -> Iterator[Parameter]:
    for role, header in earlier.get("columns", {}).items():
        if role not in given.get("columns", {}):
            yield Parameter("columns", {role: header})
    for name in ("pattern", "prose", "encoding"):
        if name in earlier.keys() - given.keys() and (
            name != "encoding" or codecs.lookup(earlier[name]).name != "utf-8"
        ):
            yield Parameter(name, earlier[name])
