"""Columns of any type as text, as CSV cells and as JSON values. DuckDB spells the values."""

import re
from functools import cache

import duckdb
import pyarrow as pa
import pyarrow.compute as pc

_TEXT = pa.large_string()
# What a spreadsheet would run. Text that already has apostrophes before that gets one more, so
# that taking one off always gives the original.
_FORMULA = r"'*(?:[\t\r]|\s*[=+\-@])"
_NEGATIVE_NUMBER = r"^-\d+(?:\.\d+)?$"
# DuckDB's JSON has these numbers, which JSON lacks, and these characters unescaped, which drive a terminal.
_NOT_FINITE = "NaN|-?Infinity"
_CONTROL = "[\x7f-\x9f\u202a-\u202e\u2066-\u2069]"
_JSON_STRING = r'"(?:[^"\\]|\\.)*+"'


def text_cells(column: pa.Array) -> pa.Array:
    """Each value as a person would write it. Lists, structs and maps are JSON, and bytes hexadecimal."""
    kind = column.type
    if pa.types.is_string(kind) or pa.types.is_large_string(kind) or pa.types.is_integer(kind):
        return column.cast(_TEXT)
    if pa.types.is_nested(kind) and not pa.types.is_union(kind):
        return _json(column)
    return _spelled(column, "lower(hex(cell))" if pa.types.is_binary(kind) else "cell::varchar")


def csv_cells(column: pa.Array, *, exact: bool = False) -> pa.Array:
    """Quoted where needed. Unless `exact`, an apostrophe keeps text such as =1+1 from being run."""
    text = text_cells(column)
    if not is_number(column.type):
        if not exact and pc.any(risky := pc.match_substring_regex(text, f"^{_FORMULA}")).as_py():
            risky = pc.and_not(risky, pc.match_substring_regex(text, _NEGATIVE_NUMBER))
            text = pc.if_else(risky, joined("'", text), text)
        # Some locales' spreadsheets split at semicolons and tabs.
        if pc.any(needs_quotes := pc.match_substring_regex(text, '[",;\t\r\n]|^$')).as_py():
            text = pc.if_else(needs_quotes, joined('"', pc.replace_substring(text, '"', '""'), '"'), text)
    return text.fill_null("")


def without_formula_guard(text: pa.Array) -> pa.Array:
    """Take off the apostrophes that `csv_cells` put on."""
    return pc.replace_substring_regex(text, f"^'({_FORMULA})", r"\1", max_replacements=1)


def json_cells(column: pa.Array) -> pa.Array:
    """Each value in JSON. Decimals keep every digit; NaN and the infinities are null."""
    if pa.types.is_integer(column.type):
        return text_cells(column).fill_null("null")
    if pa.types.is_float32(column.type):  # Widened directly, 0.1 would become 0.10000000149011612.
        column = text_cells(column).cast(pa.float64())
    return _json(text_cells(column) if pa.types.is_binary(column.type) else column).fill_null("null")


def joined(*parts: "str | pa.Array", separator: str = "") -> pa.Array:
    """Row by row, the parts end to end."""
    return pc.binary_join_element_wise(
        *(pa.scalar(part, _TEXT) if isinstance(part, str) else part for part in (*parts, separator))
    )


def is_number(kind: pa.DataType) -> bool:
    return pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_decimal(kind)


def _json(column: pa.Array) -> pa.Array:
    text = _spelled(column, "to_json(cell)")
    faulty = pc.match_substring_regex(text, f"{_NOT_FINITE}|{_CONTROL}").fill_null(False)
    return pc.replace_with_mask(text, faulty, pa.array(map(_mended, text.filter(faulty).to_pylist()), _TEXT))


def _mended(json: str) -> str:
    json = re.sub(f"({_JSON_STRING})|{_NOT_FINITE}", lambda found: found[1] or "null", json)
    return re.sub(_CONTROL, lambda found: f"\\u{ord(found[0]):04x}", json)


def _spelled(column: pa.Array, expression: str) -> pa.Array:
    with _speller().cursor() as cursor:
        [spelled] = cursor.from_arrow(pa.table({"cell": column})).select(expression).to_arrow_table().columns
    return spelled.cast(_TEXT).combine_chunks()


@cache
def _speller() -> duckdb.DuckDBPyConnection:
    return duckdb.connect(config={"threads": 1, "arrow_large_buffer_size": True})
