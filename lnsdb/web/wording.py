"""The library's errors and notes, for a visitor who has no terminal."""

import re
from pathlib import Path

from lnsdb.messages import Message, Parameter, Verb

_FIELDS = {
    "artist": "Artist",
    "by": "Search in",
    "genre": "Genre",
    "level": "Level",
    "max_lns": "Novelty to",
    "measure": "Measure",
    "min_lns": "Novelty from",
    "min_lyrics": "Fewest lyrics",
    "subject": "Subject",
    "year": "Years",
}
_CHOICES = {
    Parameter("by", "name"): "Searching in “Titles and artists”",
    Parameter("by", "meaning"): "“Search in: Meaning”",
    Parameter("by_year"): "“Order: By year”",
    Parameter("prose", True): "“Score it even if it reads as prose”",
    Parameter("allow_explicit", True): "“Language: Any”",
}
_DONE_AT_START = ("measure", "tag_subjects")
_OUT_OF_REACH = "\uffff"


def worded(text: str, database: Path) -> str:
    """Parameters become the fields of a form. Advice that a visitor cannot follow is left out, as is the path."""
    parts = text.parts if isinstance(text, Message) else (text,)
    whole = "".join(map(_as_shown, parts))
    sentences = [each for each in re.split(r"(?<=[.?]) (?=[A-Z\uffff])", whole) if _OUT_OF_REACH not in each]
    if not sentences:
        sentences = [whole.replace(_OUT_OF_REACH, "this")]
    if any(isinstance(part, Verb) and part.name in _DONE_AT_START for part in parts):
        sentences.append("The explorer sees to that the next time it is started.")
    said = " ".join(sentences).replace(f"{database}: ", "The database: ")
    return said.replace(str(database.resolve()), database.name).replace(str(database), database.name)


def _as_shown(part: str | Parameter | Verb) -> str:
    if isinstance(part, str):
        return part
    if isinstance(part, Verb):
        return _OUT_OF_REACH
    if choice := next((shown for each, shown in _CHOICES.items() if each == part), None):
        return choice
    if part.name not in _FIELDS:
        return _OUT_OF_REACH
    return f"“{_FIELDS[part.name]}”" + ("" if part.value is ... else f" ({part.value})")
