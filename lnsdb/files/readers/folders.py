"""The files on disk: which of a folder's may hold lyrics, and their checksums."""

import hashlib
import os
import re
from collections.abc import Iterator
from pathlib import Path

from lnsdb.files.readers.decoding import printable
from lnsdb.files.readers.kinds import split_name

_ABOUT_THE_FOLDER = re.compile(
    r"(?i:(?:read_?me|licen[cs]e|changelog|contributing|requirements)(?:\.\w{2,4})?)"
    r"|(?:COPYING|NOTICE|AUTHORS|CITATION|Makefile|Dockerfile|_SUCCESS)(?:\.\w{2,4})?"
)


def checksum(path: str | os.PathLike[str]) -> str:
    """The SHA-256 of a file's bytes, in hexadecimal."""
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def walk(folder: str, passed_over: list[tuple[str, str]]) -> Iterator[tuple[str, str, int]]:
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
    name = entry.name
    # A title may start with an ellipsis. "~$" marks the lock file of an open workbook.
    if name.startswith((".", "~$", "__MACOSX")) and not name.startswith(".."):
        return "hidden"
    if entry.is_symlink() and not Path(entry).exists():
        return "a broken link"
    if entry.is_dir():
        return None
    if not entry.is_file():
        return "not a regular file"
    if _ABOUT_THE_FOLDER.fullmatch(name):
        return "a README, licence or the like"
    if split_name(name)[1] == "other" or name.endswith("~"):
        return "not a lyrics format"
    return None
