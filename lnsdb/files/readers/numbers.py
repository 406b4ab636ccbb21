"""Numbers as people type them."""

from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from lnsdb.errors import LnsdbError
from lnsdb.files.readers.formats import name_of
from lnsdb.wording import quoted_names

_GAP = r"^(?:#?n/?a|<na>|nan|null|none|\\n)$"  # As R, Excel, pandas and databases write one.


def numbers(records: pa.Table | pa.RecordBatch, role: str, source: Any, *, whole: bool = False) -> pa.Array:
    """A text column of `read_table` as float64, or as int64 if `whole`. Blank cells stay null.

    The column as a whole decides between 1,234.5 and 1.234,5. Where it fits both, the point is decimal,
    except that among whole numbers 1.234 is 1234. Ranks may be written #1, 1. or 1st.
    """
    column = records[role].combine_chunks() if isinstance(records, pa.Table) else records[role]
    if pc.all(pc.match_substring_regex(column, r"^\d{1,15}$")).as_py():
        return column.cast(pa.int64() if whole else pa.float64())
    text = pc.if_else(pc.match_substring_regex(column, _GAP, ignore_case=True), None, column)
    text = pc.replace_substring(pc.utf8_normalize(text, "NFKC"), "−", "-")
    text = pc.replace_substring_regex(text, r"^(?:#|No\.|\+) ?|(\d)(?:st|nd|rd|th|\.)$", r"\1")
    readings = [_read(text, ",", ".", whole), _read(text, ".", ",", whole)]
    if whole and not pc.all(pc.match_substring_regex(text, r"\.000$")).as_py():
        readings.sort(key=lambda reading: -(pc.sum(pc.abs(reading)).as_py() or 0))
    values = min(readings, key=lambda reading: reading.null_count)
    if (row := pc.index(pc.and_(values.is_null(), text.is_valid()), True).as_py()) >= 0:
        value = quoted_names([column[row].as_py()])
        raise LnsdbError(
            f"{name_of(source)}, record {records['position'][row]}: the {role} {value} "
            f"is not a {'whole ' if whole else ''}number written like the others. Correct it."
        )
    return values.cast(pa.int64()) if whole else values


def _read(text: pa.Array, thousands: str, point: str, whole: bool) -> pa.Array:
    """Null where the text is no number in this style."""
    gap = f"[{thousands} '’]"
    grouped = rf"[1-9]\d{{0,2}}(?:{gap}\d{{3}})+(?:[{point}]\d+)?"
    spelling = rf"^-?(?:{grouped}|(?:\d*[{point}])?\d+(?:[eE][-+]?\d\d?)?)$"
    text = pc.if_else(pc.match_substring_regex(text, spelling), text, None)
    values = pc.replace_substring(pc.replace_substring_regex(text, gap, ""), point, ".").cast(pa.float64())
    if whole:
        return pc.if_else(pc.and_(pc.equal(pc.floor(values), values), pc.less(pc.abs(values), 2.0**53)), values, None)
    return values
