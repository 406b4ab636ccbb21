"""Where a page, a figure or a playlist may be written."""

import os
from collections.abc import Sequence
from pathlib import Path

from lnsdb.errors import LnsdbError
from lnsdb.files import staged
from lnsdb.messages import Parameter
from lnsdb.store import Store
from lnsdb.wording import or_list

FIGURE_FORMATS = ("png", "svg", "pdf")


def require_writable(store: Store, target: Path) -> None:
    """Refuse, before any work is done, a name at which no file can be put."""
    try:
        if target.is_dir():
            raise LnsdbError(f"{target}: this is a folder. Name a file.")
        if target.exists() and store.path.exists() and target.samefile(store.path):
            raise LnsdbError(f"{target}: this is the database. Choose another name.")
        folder = next(parent for parent in target.absolute().parents if parent.exists())
    except OSError as error:
        raise LnsdbError(f"{target}: cannot be written: {error.strerror}.") from error
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise LnsdbError(f"{target}: cannot be written: {folder} is {'read-only' if folder.is_dir() else 'a file'}.")


def output_file(store: Store, file: str | os.PathLike[str], suffixes: Sequence[str], *, overwrite: bool) -> Path:
    """The path to write to, once it is known to be free and of the right kind."""
    target = Path(file).expanduser()
    require_writable(store, target)
    if target.suffix.lower() not in suffixes:
        raise LnsdbError(f"{target}: end the name with {or_list(suffixes)}.")
    if target.exists() and not overwrite:
        raise LnsdbError(f"{target}: already exists. Choose another name, or use ", Parameter("overwrite", True), ".")
    return target


def write_text(target: Path, text: str, *, overwrite: bool) -> None:
    with staged(target, overwrite=overwrite) as made:
        made.write_bytes(text.encode())
