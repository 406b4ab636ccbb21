"""Where a page or a figure may be written."""

import os
from pathlib import Path

from lnsdb.errors import LnsdbError
from lnsdb.store import Store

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
