"""Columns of any type as text, as CSV cells and as JSON values, a whole column at a time."""

import json
import re
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

_TEXT = pa.large_string()
# What a spreadsheet would run. Text that already has apostrophes before that gets one more, so
# that taking one off always gives the original.
_FORMULA = r"'*(?:[\t\r]|\s*[=+\-@])"
_NEGATIVE_NUMBER = r"^-\d+(?:\.\d+)?$"
_CONTROL = "[\x00-\x1f\x7f-\x9f]"


def text_cells(column: pa.Array) -> pa.Array:
    """Each value as a person would write it. Lists, structs and maps are JSON, and bytes hexadecimal."""
    column = _plain(column)
    kind = column.type
    if _is_container(kind):
        return pc.if_else(column.is_valid(), json_cells(column), None)
    if pa.types.is_floating(kind):
        text = column.cast(_TEXT)
        is_whole = pc.ascii_is_decimal(pc.ascii_ltrim(text, "-"))
        return pc.if_else(is_whole, joined(text, ".0"), text)
    if pa.types.is_timestamp(kind) or pa.types.is_time(kind):
        return pc.replace_substring_regex(column.cast(_TEXT), r"\.0+($|[Z+-])", r"\1")
    if pa.types.is_decimal(kind) and kind.scale > 6:  # Arrow would write 0E-10.
        return _one_by_one(column)
    if _is_text(kind) or _is_number(kind) or pa.types.is_boolean(kind) or pa.types.is_date(kind):
        return column.cast(_TEXT)
    return _one_by_one(column)


def csv_cells(column: pa.Array, *, exact: bool = False) -> pa.Array:
    """Quoted where needed. Unless `exact`, an apostrophe keeps text such as =1+1 from being run."""
    column = _plain(column)
    text = text_cells(column)
    if not _is_number(column.type):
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
    """Each value in JSON. Decimals keep every digit; NaN and the infinities, which JSON lacks, are null."""
    column = _plain(column)
    kind = column.type
    if pa.types.is_struct(kind):
        text = json_objects([field.name for field in kind], column.flatten(), len(column))
    elif pa.types.is_map(kind):
        entries = column.cast(pa.list_(pa.struct([kind.key_field, kind.item_field])))
        keys, items = entries.flatten().flatten()
        pairs = joined(_json_strings(text_cells(keys)), ": ", json_cells(items))
        text = joined("{", _joined_by_row(entries, pairs), "}")
    elif _is_container(kind):
        text = joined("[", _joined_by_row(column, json_cells(column.flatten())), "]")
    elif pa.types.is_floating(kind):
        text = pc.if_else(pc.is_finite(column), text_cells(column), None)
    elif _is_number(kind) or pa.types.is_boolean(kind):
        text = text_cells(column)
    else:
        text = _json_strings(text_cells(column))
    return (pc.if_else(column.is_valid(), text, None) if column.null_count else text).fill_null("null")


def json_objects(names: list[str], columns: list[pa.Array], rows: int) -> pa.Array:
    parts: list[Any] = [pa.repeat(pa.scalar("{", _TEXT), rows)]
    for number, (name, column) in enumerate(zip(names, columns, strict=True)):
        parts += [f"{', ' if number else ''}{_json_string(name or str(number))}: ", json_cells(column)]
    return joined(*parts, "}")


def joined(*parts: "str | pa.Array", separator: str = "") -> pa.Array:
    """Row by row, the parts end to end."""
    return pc.binary_join_element_wise(
        *(pa.scalar(part, _TEXT) if isinstance(part, str) else part for part in (*parts, separator))
    )


def _joined_by_row(lists: pa.Array, items: pa.Array) -> pa.Array:
    ends = pc.cumulative_sum(pc.list_value_length(lists).fill_null(0).cast(pa.int64()))
    offsets = pa.concat_arrays([pa.array([0], pa.int64()), ends])
    return pc.binary_join(pa.LargeListArray.from_arrays(offsets, items), pa.scalar(",", _TEXT))


def _json_strings(text: pa.Array) -> pa.Array:
    quoted = joined('"', text, '"')
    special = pc.match_substring_regex(text, r'["\\\x00-\x1f\x7f-\x9f]').fill_null(False)
    if not pc.any(special).as_py():
        return quoted
    escaped = pa.array(map(_json_string, text.filter(special).to_pylist()), _TEXT)
    return pc.replace_with_mask(quoted, special, escaped)


def _json_string(text: str) -> str:
    return re.sub(_CONTROL, lambda found: f"\\u{ord(found[0]):04x}", json.dumps(text, ensure_ascii=False))


def _one_by_one(column: pa.Array) -> pa.Array:
    def spell(value: Any) -> str | None:
        if isinstance(value, bytes):
            return value.hex()
        if isinstance(value, pa.MonthDayNano):
            return f"P{value.months}M{value.days}DT{value.nanoseconds / 1e9:f}".rstrip("0").rstrip(".") + "S"
        return None if value is None else format(value, "f" if pa.types.is_decimal(column.type) else "")

    return pa.array(map(spell, column.to_pylist()), _TEXT)


def _plain(column: pa.Array) -> pa.Array:
    return column.dictionary_decode() if pa.types.is_dictionary(column.type) else column


def _is_text(kind: pa.DataType) -> bool:
    return pa.types.is_string(kind) or pa.types.is_large_string(kind) or pa.types.is_string_view(kind)


def _is_number(kind: pa.DataType) -> bool:
    return pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_decimal(kind)


def _is_container(kind: pa.DataType) -> bool:
    return pa.types.is_nested(kind) and not pa.types.is_union(kind)
