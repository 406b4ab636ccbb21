"""The year of a date, however it is spelled."""

import datetime
import re
import unicodedata

_EARLIEST = 1000
_WHOLE = re.compile(r"(\d)[,. ']?(\d{3})(?:[.,]0+)?")
_NUMBER = re.compile(r"-?\d{5,19}(?:\.\d+)?")
_COMPACT = re.compile(r"((?:19|20)\d\d)(?:0\d|1[0-2])(?:[0-3]\d(?:T?\d{6}Z?)?)?(?:\.0)?")
# Not a decade, and not a time zone.
_FOUR_DIGITS = re.compile(r"(?<![\d+])[12]\d{3}(?!\d|['’]?s\b)")
_TWO_DIGITS = re.compile(
    r"(?:\d\d?[./-]\d\d?[./-]|(?:\d\d?[ -])?[a-z]{3,9}[-']|\d\d? [a-z]{3,9} |[a-z]{3,9}\.? \d\d?, |['’])"
    r"(\d\d)(?: \d\d?:.*)?",
    re.IGNORECASE,
)


def year_of(text: str, *, day_counts: bool = True) -> int | None:
    """None for 0, a decade, a year yet to come, and anything else that names no year."""
    latest = datetime.date.today().year + 1
    text = unicodedata.normalize("NFKC", text[:200])
    if match := _WHOLE.fullmatch(text):
        year = int(match[1] + match[2])
    elif match := _COMPACT.fullmatch(text):
        year = int(match[1])
    elif _NUMBER.fullmatch(text):
        year = _year_of_count(float(text), day_counts=day_counts)
    elif match := _FOUR_DIGITS.search(text):
        year = int(match[0])
    elif match := _TWO_DIGITS.fullmatch(text):
        year = latest - (latest - int(match[1])) % 100
    else:
        return None
    return year if _EARLIEST <= year <= latest else None


def short_year(text: str) -> int | None:
    """1968 for 68, and 2005 for 05 or, as a spreadsheet has it, 5. A bare 0 stands for no year."""
    return year_of(f"'{text:0>2}") if re.fullmatch(r"[1-9]|\d\d", text) else None


def _year_of_count(count: float, *, day_counts: bool) -> int:
    """Excel counts days from 1900; pandas and others count seconds or their fractions from 1970."""
    if day_counts and 10_000 <= count < 60_000:
        return (datetime.date(1899, 12, 30) + datetime.timedelta(days=count)).year
    if abs(count) < 1e8:
        return 0
    while abs(count) > 4e9:
        count /= 1000
    return (datetime.date(1970, 1, 1) + datetime.timedelta(seconds=count)).year
