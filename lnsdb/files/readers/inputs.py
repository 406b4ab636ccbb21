"""The files and frames that a list of sources stands for."""

import hashlib
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lnsdb.errors import LnsdbError
from lnsdb.files.readers.decoding import printable
from lnsdb.files.readers.formats import faults_named, is_path, name_of
from lnsdb.files.readers.kinds import split_name, unread_format_named
from lnsdb.files.readers.names import NamePattern
from lnsdb.wording import quoted_names

_ABOUT_THE_FOLDER = re.compile(
    r"(?i:(?:read_?me|licen[cs]e|changelog|contributing|requirements)(?:\.\w{2,4})?)"
    r"|(?:COPYING|NOTICE|AUTHORS|CITATION|Makefile|Dockerfile|_SUCCESS)(?:\.\w{2,4})?"
)


@dataclass(slots=True)
class Input:
    source: Any  # A path as the user gave it, "-", or a frame.
    path: str  # Absolute, or a label.
    size: int | None = None
    real_path: str = ""  # With links resolved.
    in_folder: str | None = None  # The path below the folder that it was found in.
    root: int = 0  # The number of the source that it is, or lies under.
    path_names: dict[str, str] = field(default_factory=dict)  # What the pattern reads in its path.
    sidecars: tuple["Input", ...] = ()  # The files beside an audio file that may hold its lyric, the best first.
    is_implied: bool = False  # It was not asked for, but lies beside a file that was.
    is_among_tracks: bool = False  # Its number counts up with those of its neighbours.
    is_by_a_number: bool = False  # Its neighbours start with the same number, which is then their artist.
    kind: str | None = field(init=False)  # By its name.

    def __post_init__(self) -> None:
        self.kind = split_name(self.path)[1]


def list_inputs(sources: Sequence[Any], pattern: NamePattern | None, passed_over: list[tuple[str, str]]) -> list[Input]:
    inputs: dict[str | int, Input] = {}  # A file that is named twice, or linked to, is read once.
    for root, source in enumerate(sources):
        name = name_of(source)
        if not is_path(source) or name == "-":
            inputs["-" if name == "-" else id(source)] = Input("-" if name == "-" else source, name, root=root)
            continue
        if not name or "\n" in name or "\0" in name:
            raise LnsdbError(f"{quoted_names([name])} is not a path. Name a file or a folder.")
        with faults_named(name):
            found = _list_path(_expanded(name), pattern, passed_over)
        for item in found:
            item.root = root
            first = inputs.setdefault(item.real_path, item)
            if first.path != item.path:
                if Path(first.source).is_symlink():
                    inputs[item.real_path], item = item, first
                passed_over.append((item.path, "a link to a file that is read"))
    if pattern and not any(item.path_names or item.kind == "archive" for item in inputs.values()):
        raise pattern.matches_nothing(next((item.in_folder or item.path for item in inputs.values()), "any"))
    return list(inputs.values())


def root_of(source: Any) -> str:
    """A source's absolute path, or its label."""
    name = name_of(source)
    return printable(os.path.abspath(_expanded(name))) if is_path(source) and name != "-" else name  # noqa: PTH100


def _expanded(name: str) -> str:
    return str(Path(name).expanduser() if name.startswith("~/") else Path(name))


def _list_path(name: str, pattern: NamePattern | None, passed_over: list[tuple[str, str]]) -> list[Input]:
    absolute = os.path.abspath(name)  # noqa: PTH100 (links stay as named)
    if Path(name).is_dir():
        start = len(absolute.rstrip(os.sep)) + 1
        found = [
            Input(path, printable(path), size, real, printable(path[start:]))
            for path, real, size in _walk(absolute, passed_over)
        ]
    else:
        found = [Input(name, printable(absolute), Path(name).stat().st_size, os.path.realpath(name))]
    if pattern:
        name_by_pattern([item for item in found if item.kind != "archive"], pattern)
    return found


def name_by_pattern(found: list[Input], pattern: NamePattern) -> None:
    # The folder's own name counts only if nothing matches without it: a stray file at the top of
    # lyrics/ is not by an artist called "lyrics".
    names = [pattern.names(item.in_folder or item.path) for item in found]
    if not any(names):
        names = [pattern.names(item.path) for item in found]
    for item, path_names in zip(found, names, strict=True):
        item.path_names = path_names


def checksum(path: str | os.PathLike[str]) -> str:
    """The SHA-256 of a file's bytes, in hexadecimal."""
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _walk(folder: str, passed_over: list[tuple[str, str]]) -> Iterator[tuple[str, str, int]]:
    """The path, real path and size of each file in a tree that may hold lyrics, in a stable order."""
    seen = set()
    folders = [folder]
    while folders:
        current = folders.pop()
        if (real_folder := os.path.realpath(current)) in seen:
            continue
        seen.add(real_folder)
        below = []
        with os.scandir(current) as entries:
            for entry in sorted(entries, key=lambda entry: entry.name):
                if reason := _reason_to_pass_over(entry):
                    passed_over.append((printable(entry.path), reason))
                elif entry.is_dir():
                    below.append(entry.path)
                else:
                    real = os.path.realpath(entry) if entry.is_symlink() else f"{real_folder}{os.sep}{entry.name}"
                    yield entry.path, real, entry.stat().st_size
        folders += reversed(below)


def _reason_to_pass_over(entry: os.DirEntry[str]) -> str | None:
    if entry.is_symlink() and not Path(entry).exists():
        return "a broken link"
    if not entry.is_file() and not entry.is_dir():
        return "not a regular file"
    return reason_in_name(entry.name, is_folder=entry.is_dir())


def reason_in_name(name: str, *, is_folder: bool = False) -> str | None:
    """Why something with this name holds no lyrics, if so."""
    # A title may start with an ellipsis. "~$" marks an open workbook's lock file, and "Icon\r" is macOS's.
    if (name.startswith((".", "~$", "__MACOSX")) and not name.startswith("..")) or name == "Icon\r":
        return "hidden"
    if is_folder:
        return None
    if _ABOUT_THE_FOLDER.fullmatch(name):
        return "a README, licence or the like"
    if split_name(name)[1] == "other" or name.endswith("~"):
        return unread_format_named(name) or "not a lyrics format"
    return None
