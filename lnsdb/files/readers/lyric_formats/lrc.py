"""LRC and its dialects, less the lines that are not sung. Stamps stay, since they also occur in tables' cells."""

import re
from collections import defaultdict
from collections.abc import Iterable

from lnsdb.files.readers.lyric_formats.translations import are_translated, english_share

STAMPS = re.compile(r"^[ \t]*((?:\[\d{1,3}:\d\d[.:,\d]*+\])++)", re.MULTILINE)
# NetEase's credits, and LRCX's attachments: translations, word times, furigana and romaji.
_NOT_SUNG = re.compile(r'\{"t":-?\d+,"c":|(?:\[[\d:.]+\])++\[(?:tr|tt|fu|ro)(?::[\w-]*)?\]')
_TRAILING_ZEROS = re.compile(r"(\.\d*?)0+\]")
_CREDIT = re.compile("[:：]| - ")


def has_words(text: str) -> bool:
    """Whether there is more than tags and stamps."""
    return bool(re.sub(r"\[\w+:[^\]]*\]", "", text).strip())


def sung_lrc(text: str) -> str:
    lines = [line for line in text.splitlines(keepends=True) if not _NOT_SUNG.match(line)]
    shown_at: dict[str, dict[int, str]] = defaultdict(dict)
    time = None
    for number, line in enumerate(lines):
        if stamps := STAMPS.match(line):
            time, line = _TRAILING_ZEROS.sub(r"\1]", stamps[1]), line[stamps.end() :]
        if time and line.strip():
            shown_at[time][number] = line
    groups = list(shown_at.values())
    if are_translated([list(group.values()) for group in groups]):
        translations = _late_translations(groups) or {n for group in groups if len(group) <= 3 for n in list(group)[1:]}
        lines = [line for number, line in enumerate(lines) if number not in translations]
    return "".join(lines)


def _late_translations(groups: list[dict[int, str]]) -> set[int]:
    """For players that show one line, a translation may have the next line's stamp, and so come first under it.

    Then the first original stands alone, and so does the last translation.
    """
    sung = [group for group in groups if not all(map(_CREDIT.search, group.values()))]
    pairs = [list(group.values()) for group in sung if len(group) == 2]
    if not pairs or len(sung[0]) > 1 or len(sung[-1]) > 1:
        return set()
    upper, lower = map(english_share, zip(*pairs, strict=True))

    def is_like_upper(lines: Iterable[str]) -> bool:
        share = english_share(lines)
        return abs(share - upper) < abs(share - lower)

    if is_like_upper(sung[0].values()) or not is_like_upper(sung[-1].values()):
        return set()
    return {min(group) for group in sung if len(group) == 2 or is_like_upper(group.values())}
