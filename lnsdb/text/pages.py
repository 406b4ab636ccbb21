"""The page rules that rewrite a text instead of dropping a piece of it."""

import re

_STAMP = r"\[(\d{1,3}):(\d\d?)(?:[.:,](\d{1,3}))?\]"
_ENTITY = r"&(?:amp;){0,3}(#\d{1,7};?|#[xX][\da-fA-F]{1,6};?|[a-zA-Z]{2,8}\d{0,2};|(?:quot|nbsp|amp|apos)\b)"
# Writing out repeated lines may make a text this many times longer. Beyond that each is sung once.
_MOST_GROWTH = 40


def decode_entities(text: str) -> str:
    """HTML entities as their characters, even where they were escaped again."""
    from html import unescape

    def decode(entity: re.Match[str]) -> str:
        complete = f"&{entity[1].rstrip(';')};"
        # Given an unknown name, `unescape` decodes any entity that it starts with: "&notes;".
        decoded = unescape(complete)
        return decoded if len(decoded) <= 2 else entity[0]

    return re.sub(_ENTITY, decode, text)


def put_in_time_order(text: str) -> str:
    """LRC lines in the order in which they are sung: a line with several stamps comes several times."""
    lines = re.split(r"[\n-\r]", text)
    leading_stamps, stamps = re.compile(rf"(?:\s*+{_STAMP})*+").match, re.compile(_STAMP).findall
    timed: list[tuple[list[float], str]] = []
    times = [-1.0]
    for line in lines:
        head = found[0] if (found := leading_stamps(line)) else ""
        own = [int(minutes) * 60 + float(f"{seconds}.{part}") for minutes, seconds, part in stamps(head)]
        # A line with no stamp stays behind the one before it.
        times = own or times[:1]
        timed.append((times, ("[00:00]" if own else "") + line[len(head) :]))
    if sum(len(times) * len(line) for times, line in timed) > _MOST_GROWTH * len(text):
        timed = [(times[:1], line) for times, line in timed]
    sung = sorted(((time, line) for times, line in timed for time in times), key=lambda pair: pair[0])
    return "\n".join(line for _, line in sung)
