"""SubRip, WebVTT and SubStation Alpha."""

import re
import warnings
from collections import defaultdict
from typing import Any

from lnsdb.files.readers.lyric_formats.translations import are_translated

# pysubs2 would take these for the text of a cue, or a line with two word stamps for its timing.
_NOT_CUE_TEXT = re.compile(
    r"(?<=\n\n)(?:NOTE|STYLE|REGION)\b.*(?:\n(?!.*-->).+)*"  # Comments and settings.
    r"|(?<=\n\n)(?!.*-->).+\n(?=.*-->)"  # A cue's identifier.
    r"|<[\d:.]+>|<rt>[^<]*"
)
_PLACEHOLDER_TITLE = re.compile(r"(?i)default .*|<?untitled>?|new subtitles|.* file")
_FLASH_MILLISECONDS = 20


def read_subtitles(text: str, kind: str) -> dict[str, str]:
    """`kind` is "srt", "vtt" or "ass"."""
    import pysubs2

    text = "\n".join(text.splitlines()) + "\n"
    if kind == "vtt":
        text = _NOT_CUE_TEXT.sub("", text)
    elif kind == "ass" and "[v4 styles]" in text.lower():
        kind = "ssa"
    with warnings.catch_warnings(action="ignore"):  # Of colours and margins that it cannot parse.
        subtitles = pysubs2.SSAFile.from_string(text, kind)
    if not subtitles.events and "-->" in text:
        raise ValueError("no cue has times that can be read")
    title = subtitles.info.get("Title", "")
    names = {"title": title} if title and not _PLACEHOLDER_TITLE.fullmatch(title) else {}
    return names | {"lyrics": "\n".join(_sung_lines(_sung_events(subtitles.events)))}


def _sung_events(events: list[Any]) -> list[Any]:
    """Aegisub's karaoke templates comment each line out, and add effects for its syllables."""
    if any(event.is_comment and event.effect == "karaoke" for event in events):
        return [e for e in events if e.effect == "karaoke" or not (e.is_comment or e.is_drawing or e.effect == "fx")]
    return [event for event in events if not event.is_comment and not event.is_drawing]


def _sung_lines(events: list[Any]) -> list[str]:
    shown: dict[tuple[int, int], list[str]] = defaultdict(list)
    for event in sorted(events, key=lambda event: event.start):
        lines = [line.strip() for line in event.plaintext.splitlines() if line.strip()]
        together = shown[event.start, event.end]
        together += [line for line in lines if line not in together]  # Layers repeat a line.
    # YouTube's captions roll: a line flashes once more, and then stands above the next.
    if len(shown) > 2 and 3 * sum(0 < end - start <= _FLASH_MILLISECONDS for start, end in shown) >= len(shown):
        return [
            line for (start, end), lines in shown.items() if end - start > _FLASH_MILLISECONDS for line in lines[-1:]
        ]
    cues = [lines for lines in shown.values() if lines]
    return [lines[0] for lines in cues] if are_translated(cues) else [line for lines in cues for line in lines]
