"""What the other files in its folder say of a file: that it is an audio file's lyric, or that its number is a track."""

import os
import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

from lnsdb.files.readers.decoding import printable
from lnsdb.files.readers.inputs import Input
from lnsdb.files.readers.kinds import AUDIO_EXTENSIONS, split_name

_SIDECARS = (".lrc", ".elrc", ".lrcx", ".ttml", ".txt", ".srt", ".vtt", ".ass", ".ssa")  # The best first.
_LANGUAGE = re.compile(r"\.[a-z]{2}(?:-\w+)?$")  # yt-dlp writes Song.en.vtt.
_NUMBERED = re.compile(r"(\d{1,3})[ _-]")
_NUMBER_OR_BAND = re.compile(r"([1-9]\d\d) - ([^.]+)")  # Four digits may be a year.
_LONGEST_GAP = 9  # Some tracks have no lyric.


def with_neighbours(inputs: list[Input]) -> list[Input]:
    """The inputs, with each audio file in place of its sidecars. A file that is named alone still has neighbours."""
    folders: dict[str, dict[str, Input]] = defaultdict(dict)
    for item in inputs:
        if item.kind in ("text", "audio", None) and item.real_path:
            folder, _, name = item.path.rpartition(os.sep)
            folders[folder][name] = item
    stand_ins: dict[str, list[Input]] = defaultdict(list)
    for files in folders.values():
        everything = _unnamed_neighbours(files) | files
        for name in _tracks([name for name, item in everything.items() if item.kind in ("text", "audio", None)]):
            everything[name].is_among_tracks = True
        for name in _by_a_number(list(everything)):
            everything[name].is_by_a_number = not everything[name].is_among_tracks
        for audio in _with_sidecars(everything):
            named = [item for item in (audio, *audio.sidecars) if not item.is_implied]
            for item in named:
                stand_ins[item.path] += [audio] if item is named[0] else []
            if named:
                audio.root, audio.path_names = named[0].root, named[0].path_names
    return [each for item in inputs for each in stand_ins.get(item.path, [item])] if stand_ins else inputs


def _unnamed_neighbours(files: dict[str, Input]) -> dict[str, Input]:
    named = next((item for item in files.values() if item.in_folder is None), None)
    if named is None:
        return {}
    folder, shown = Path(named.source).parent, named.path.rpartition(os.sep)[0]
    try:
        names = [name for name in os.listdir(folder) if name.lower().endswith(_SIDECARS + AUDIO_EXTENSIONS)]  # noqa: PTH208
    except OSError:
        return {}
    return {
        printable(name): replace(
            named, source=str(folder / name), path=shown + os.sep + printable(name), size=None, is_implied=True
        )
        for name in names
        if not name.startswith("._")
    }


def _tracks(names: list[str]) -> list[str]:
    """The names whose numbers count up from "01" or from three in a row. "50 Cent" and "99 Herons" do not."""
    numbers = {name: found[1] for name in names if (found := _NUMBERED.match(name))}
    if 2 * len(numbers) <= len(names):
        return []
    values = set(map(int, numbers.values()))
    tracks = {int(number) for number in numbers.values() if number.startswith("0")}
    for value in sorted(values):
        if {value + 1, value + 2} <= values or tracks.intersection(range(value - _LONGEST_GAP, value)):
            tracks.add(value)
    return [name for name, number in numbers.items() if int(number) in tracks]


def _by_a_number(names: list[str]) -> list[str]:
    """The names such as "311 - Moss.txt", if most have their number in common with another title."""
    numbered = list(filter(None, map(_NUMBER_OR_BAND.match, names)))
    titles = Counter(number for number, _ in {found.groups() for found in numbered})
    shared = [found.string for found in numbered if titles[found[1]] > 1]
    return shared if 2 * len(shared) > len(numbered) else []


def _with_sidecars(files: dict[str, Input]) -> list[Input]:
    """The audio files. Those of Song.mp3 are Song.lrc, Song.mp3.lrc and the like."""
    audio = {name: item for name, item in files.items() if item.kind == "audio"}
    by_stem, in_a_language = defaultdict(list), defaultdict(list)
    for name, item in files.items() if audio else ():
        stem, dot, extension = name.rpartition(".")
        if (extension := dot + extension.lower()) in _SIDECARS:
            by_stem[_folded(stem)].append(sidecar := (item.is_implied, _SIDECARS.index(extension), name))
            if language := _LANGUAGE.search(stem):
                in_a_language[_folded(stem[: language.start()])].append(sidecar)
    for name, item in audio.items():
        stem = _folded(split_name(name)[0])
        found = by_stem[stem] + by_stem[_folded(name)]
        # Among several languages, nothing says which is sung.
        found += in_a_language[stem] if not found and len(in_a_language[stem]) == 1 else []
        item.sidecars = tuple(files[beside] for *_, beside in sorted(found))
    return list(audio.values())


def _folded(stem: str) -> str:
    return unicodedata.normalize("NFC", stem).casefold()
