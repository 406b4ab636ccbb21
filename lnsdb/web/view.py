"""What a page function returns, and its forms as a page, JSON, CSV or a figure."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

import pyarrow as pa
from flask import Response, abort

from lnsdb.files import csv_chunks, json_chunks
from lnsdb.report import Plot
from lnsdb.wording import quoted_names

FIGURE_TYPES = {"svg": "image/svg+xml", "png": "image/png", "pdf": "application/pdf"}


@dataclass(frozen=True)
class Figure:
    """A plot that is drawn once, however often its view is shown."""

    plot: Plot

    @cached_property
    def svg(self) -> str:
        return self.plot.svg()


@dataclass(frozen=True)
class View:
    """JSON has the `reading`, `notes`, `facts` and `tables`, and CSV one table. `shown` is for the template alone."""

    heading: str
    tables: Mapping[str, pa.Table] = field(default_factory=dict)
    reading: str | None = None
    notes: Sequence[str] = ()
    facts: Mapping[str, Any] = field(default_factory=dict)
    figures: Mapping[str, Figure] = field(default_factory=dict)
    shown: Mapping[str, Any] = field(default_factory=dict)

    def as_json(self) -> Response:
        said = {**self.facts, "reading": self.reading, "notes": list(self.notes)}
        members = [f"{json.dumps(name)}: {json.dumps(each, default=asdict)}".encode() for name, each in said.items()]
        members += [
            b"".join([f'"{name}": '.encode(), *json_chunks(rows.to_batches())]) for name, rows in self.tables.items()
        ]
        return Response(b"{" + b",\n".join(map(bytes.rstrip, members)) + b"}\n", mimetype="application/json")

    def as_csv(self, name: str | None) -> Response:
        rows = _named("table", self.tables, name)
        return Response(b"".join(csv_chunks(rows.column_names, rows.to_batches())), mimetype="text/csv")

    def as_figure(self, name: str | None, file_format: str) -> Response:
        return Response(_named("figure", self.figures, name).plot.file(file_format), mimetype=FIGURE_TYPES[file_format])


def table_of(items: Sequence[Any], **columns: pa.DataType) -> pa.Table:
    """Dataclasses as rows. The columns are named so that no items still make a table."""
    return pa.Table.from_pylist(list(map(asdict, items)), pa.schema(columns))


def _named(kind: str, choices: Mapping[str, Any], name: str | None) -> Any:
    """By default the first."""
    if (name := name or next(iter(choices), "")) not in choices:
        abort(404, f"This view has no such {kind}." + (f" It has {quoted_names(choices)}." if choices else ""))
    return choices[name]
