"""The report as one HTML page. data/report/page.html lays it out and escapes it."""

import base64
import hashlib
import re
from collections.abc import Mapping, Sequence

from lnsdb.report.assets import script, style_sheet
from lnsdb.report.parts import Section
from lnsdb.resources import render
from lnsdb.wording import one_line

_COUNTS = {
    "records": ("song", "songs"),
    "scored": ("with a score", "with a score"),
    "lyric_families": ("without copies", "without copies"),
    "artists": ("artist ranked", "artists ranked"),
}


def page(title: str, definition: str, funnel: Mapping[str, int], sections: Sequence[Section]) -> str:
    counts = {names[funnel[stage] != 1]: funnel[stage] for stage, names in _COUNTS.items()}
    content = {"title": title, "definition": definition, "counts": counts, "sections": sections}
    return render("report/page.html", **content, style=style_sheet(), script=script(), sha256=sha256, line=_line)


def _line(text: str, longest: int | None = None) -> str:
    """A name is cut to its `longest`. In a sentence, no line breaks inside "p < .05"."""
    if longest:
        return one_line(text, longest)
    return re.sub(r"(?<=\b[pr]) ([<=]) ", "\u00a0\\1\u00a0", one_line(text, 1500))


def sha256(source: str) -> str:
    """As a content security policy names a style or a script."""
    return base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
