"""Whether a file may be written, asked before the work that fills it."""

import os
from collections.abc import Sequence
from pathlib import Path

from lnsdb.errors import LnsdbError
from lnsdb.files.writers.staging import staged
from lnsdb.messages import Parameter
from lnsdb.wording import and_list


def require_writable(target: Path, database: Path) -> None:
    """Refuse a name at which no file can be put, and the database's own."""
    try:
        if target.is_dir():
            raise LnsdbError(f"{target}: this is a folder. Name a file.")
        if target.exists() and database.exists() and target.samefile(database):
            raise LnsdbError(f"{target}: this is the database. Choose another name.")
        folder = next(parent for parent in target.absolute().parents if parent.exists())
    except OSError as error:
        raise LnsdbError(f"{target}: cannot be written: {error.strerror}.") from error
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise LnsdbError(f"{target}: cannot be written: {folder} is {'read-only' if folder.is_dir() else 'a file'}.")


def output_file(file: str | os.PathLike[str], suffixes: Sequence[str], database: Path, *, overwrite: bool) -> Path:
    """The path to write to, once it is known to be free and of the right kind."""
    target = Path(file).expanduser()
    require_writable(target, database)
    if target.suffix.lower() not in suffixes:
        raise LnsdbError(f"{target}: end the name with {and_list(suffixes, 'or')}.")
    if target.exists() and not overwrite:
        raise LnsdbError(f"{target}: already exists. Choose another name, or use ", Parameter("overwrite", True), ".")
    return target


def write_text(target: Path, text: str, *, overwrite: bool) -> None:
    with staged(target, overwrite=overwrite) as made:
        made.write_bytes(text.encode())
