"""Files and folders that appear whole or not at all."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from lnsdb.errors import LnsdbError

_UNFINISHED = ".lnsdb-unfinished-"


@contextmanager
def staged(target: Path, *, overwrite: bool = False) -> Iterator[Path]:
    """A path to make a file or folder at. It takes the target's name if the block ends well.

    Nothing but an empty folder is replaced, unless `overwrite`.
    """
    place = target.resolve()
    try:
        with _workshop(place.parent) as made:
            yield made
            if not overwrite and is_taken(place):
                raise LnsdbError(f"{target}: something else was put there meanwhile. Choose another name.")
            if made.is_dir() and place.is_dir():
                place.rmdir()
            made.replace(place)
    except OSError as error:
        raise LnsdbError(f"{target}: cannot be written: {error.strerror or error}.") from error


def is_taken(path: Path) -> bool:
    return any(path.iterdir()) if path.is_dir() else path.exists()


@contextmanager
def _workshop(parent: Path) -> Iterator[Path]:
    """A path in a hidden folder. Its writer holds a lock from before anything is there, so work that is not
    locked is that of a writer that was killed."""
    from filelock import FileLock

    parent.mkdir(parents=True, exist_ok=True)
    for work in list(parent.glob(f"{_UNFINISHED}*/new")):
        if not work.parent.is_symlink():
            with suppress(OSError), FileLock(work.with_name("lock"), timeout=0):
                shutil.rmtree(work.parent)
    # The work is one level down, because a temporary folder itself is private to its owner.
    with (
        tempfile.TemporaryDirectory(prefix=_UNFINISHED, dir=parent, ignore_cleanup_errors=True) as folder,
        FileLock(Path(folder, "lock")),
    ):
        yield Path(folder, "new")
