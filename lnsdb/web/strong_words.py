"""Pages star out profanity and slurs in titles and lists of words, until the visitor asks to see them."""

from functools import lru_cache

import pyarrow as pa

from lnsdb.audience import are_explicit
from lnsdb.report import masked
from lnsdb.web import asked


def are_shown() -> bool:
    return asked.text("strong") == "show"


def is_explicit(text: str) -> bool:
    return bool(are_explicit(pa.array([text]))[0])


def veiled(text: str) -> str:
    return text if are_shown() else _starred(text)


def veiled_table(rows: pa.Table) -> pa.Table:
    """The rows from which a figure is drawn."""
    for name in {"title", "album", "word"} & set(rows.column_names):
        cells = pa.array([cell and veiled(cell) for cell in rows[name].to_pylist()], pa.string())
        rows = rows.set_column(rows.column_names.index(name), name, cells)
    return rows


@lru_cache(maxsize=16_384)
def _starred(text: str) -> str:
    """The whole text is judged too, since its context may make a word harmless."""
    return masked([text], doubtful=True)[0] if is_explicit(text) else text
