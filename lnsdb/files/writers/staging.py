"""Files and folders that appear whole or not at all."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lnsdb.errors import LnsdbError


@contextmanager
def staged(target: Path, *, overwrite: bool = False) -> Iterator[Path]:
    """A path to make a file or folder at. It takes the target's name if the block ends well.

    Nothing but an empty folder is replaced, unless `overwrite`.
    """
    target = target.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    # One level down, because a temporary folder itself is private to its owner.
    workshop = Path(tempfile.mkdtemp(prefix=".lnsdb-unfinished-", dir=target.parent))
    try:
        yield (made := workshop / "new")
        if not overwrite and is_taken(target):
            raise LnsdbError(f"{target}: something else was put there meanwhile. Choose another name.")
        if made.is_dir() and target.is_dir():
            target.rmdir()
        made.replace(target)
    finally:
        shutil.rmtree(workshop, ignore_errors=True)


def is_taken(path: Path) -> bool:
    return any(path.iterdir()) if path.is_dir() else path.exists()
