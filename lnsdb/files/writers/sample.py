"""The bundled songs, for those who have no checkout to find them in."""

import shutil
from pathlib import Path

from lnsdb.errors import LnsdbError
from lnsdb.files.writers.staging import staged
from lnsdb.resources import DATA


def write_sample(target: Path) -> None:
    if target.suffix.lower() != ".csv":
        raise LnsdbError(f"{target}: end the sample's name with .csv.")
    if target.exists():
        raise LnsdbError(f"{target}: already exists. Choose another name.")
    with staged(target) as made:
        shutil.copyfile(DATA / "sample" / "songs.csv", made)
