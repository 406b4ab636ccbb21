"""The files and frames that a list of sources stands for."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lnsdb.errors import LnsdbError
from lnsdb.files.readers.decoding import printable
from lnsdb.files.readers.folders import walk
from lnsdb.files.readers.formats import faults_named, is_path, name_of
from lnsdb.files.readers.names import NamePattern
from lnsdb.messages import Parameter
from lnsdb.wording import quoted_names


@dataclass(slots=True)
class Input:
    source: Any  # A path as the user gave it, "-", or a frame.
    path: str  # Absolute, or a label.
    size: int | None = None
    real_path: str = ""  # With links resolved.
    in_folder: str | None = None  # The path below the folder that it was found in.
    root: int = 0  # The number of the source that it is, or lies under.
    path_names: dict[str, str] = field(default_factory=dict)  # What the pattern reads in its path.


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
    if pattern and not any(item.path_names for item in inputs.values()):
        example = next((item.in_folder or item.path for item in inputs.values()), "any")
        raise LnsdbError(Parameter("pattern", pattern.text), f" matches no file, such as {example}. Correct it.")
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
            for path, real, size in walk(absolute, passed_over)
        ]
    else:
        found = [Input(name, printable(absolute), Path(name).stat().st_size, os.path.realpath(name))]
    if pattern:
        # The folder's own name counts only if nothing matches without it: a stray file at the top of
        # lyrics/ is not by an artist called "lyrics".
        names = [pattern.names(item.in_folder or item.path) for item in found]
        if not any(names):
            names = [pattern.names(item.path) for item in found]
        for item, path_names in zip(found, names, strict=True):
            item.path_names = path_names
    return found
