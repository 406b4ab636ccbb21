"""LRC and its dialects, less the lines that are not sung. Stamps stay, since they also occur in tables' cells."""

import re
from collections import defaultdict

from lnsdb.files.readers.lyric_formats.translations import are_translated

STAMPS = re.compile(r"^[ \t]*((?:\[\d{1,3}:\d\d[.:,\d]*+\])++)", re.MULTILINE)
# NetEase's credits, and LRCX's attachments: translations, word times, furigana and romaji.
_NOT_SUNG = re.compile(r'\{"t":-?\d+,"c":|(?:\[[\d:.]+\])++\[(?:tr|tt|fu|ro)(?::[\w-]*)?\]')


def sung_lrc(text: str) -> str:
    lines = [line for line in text.splitlines(keepends=True) if not _NOT_SUNG.match(line)]
    shown_at: dict[str, dict[int, str]] = defaultdict(dict)
    time = None
    for number, line in enumerate(lines):
        if stamps := STAMPS.match(line):
            time, line = stamps[1], line[stamps.end() :]
        if time and line.strip():
            shown_at[time][number] = line
    if are_translated([list(group.values()) for group in shown_at.values()]):
        translations = {number for group in shown_at.values() if len(group) <= 3 for number in list(group)[1:]}
        lines = [line for number, line in enumerate(lines) if number not in translations]
    return "".join(lines)
