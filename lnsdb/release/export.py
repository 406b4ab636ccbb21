"""Publish a database's scores and bags of words, without its text."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb import defaults
from lnsdb.arguments import Names, as_list, chosen
from lnsdb.catalogue import PrivacyFilter, require_songs
from lnsdb.errors import LnsdbError
from lnsdb.files import NAME_COLUMNS, is_taken, staged, write_table
from lnsdb.messages import Message, Parameter, Verb
from lnsdb.progress import Progress, silent
from lnsdb.release.documents import LICENCES, Credits, write_documents
from lnsdb.release.format import FORMATS, describe_table, write_checksums
from lnsdb.release.scope import narrow
from lnsdb.release.tables import release_tables, withheld_words
from lnsdb.store import Store, fetch, run, value
from lnsdb.text import RULES_VERSION

INCLUDABLE = ("text", "interpretations", "paths")
DEFAULT_TITLE = "Lexical novelty of song lyrics"

_RISING = {"bags": ("lyric_id", "word_id"), "calibration": ("millionths",)}


@dataclass(frozen=True)
class Exported:
    """`rows` counts the rows of each table written."""

    folder: Path
    rows: dict[str, int]
    notes: Sequence[str]


def export(
    store: Store,
    folder: str | os.PathLike[str],
    *,
    format: str = defaults.RELEASE_FORMAT,
    where: str | None = None,
    include: Names = (),
    columns: Names = (),
    omit: Names = (),
    title: str | None = None,
    authors: Names = (),
    license: str | None = None,
    progress: Progress = silent,
) -> Exported:
    """Write a release, as "parquet" or "csv", to a new or empty folder.

    `where` picks songs. Only `include` lets "text", "interpretations" or "paths" out, and only `columns` the
    user's own columns. `omit` withholds metadata, such as "title". An author is "Family, Given" or the name
    of a body. The same database gives the same bytes.
    """
    [file_format] = chosen("format", format, FORMATS)
    included, omitted = chosen("include", include, INCLUDABLE), chosen("omit", omit, NAME_COLUMNS)
    credits = Credits(
        " ".join((title or "").split()) or DEFAULT_TITLE,
        [name for name in as_list(authors) if name.strip()],
        chosen("license", license, LICENCES)[0] if license else None,
    )
    target = Path(folder).expanduser()
    _require_free(target)
    with store.reading() as connection:
        require_songs(connection)
        own_columns = chosen("columns", columns, connection.table("song_columns").columns[1:])
        privacy = PrivacyFilter(omit=omitted, include=included)
        notes = narrow(connection, where, privacy)
        if not value(connection, "select exists (from songs)"):
            raise LnsdbError(Parameter("where", where), ": no song meets it. Widen the condition.")
        [method] = fetch(connection, "release/export/method").to_pylist()
        notes += _cautions(connection, method)
        with staged(target) as new:
            new.mkdir()
            resources = []
            progress("Counting words", 0, None)
            for table in release_tables(connection, included, own_columns):
                progress(f"Writing {table.name}", 0, None)
                path = new / f"{table.name}.{file_format}"
                with_nulls: set[str] = set()
                public = _noting_nulls(map(privacy, table.batches), with_nulls)
                rows = write_table(path, file_format, table.schema, public, rising=_RISING.get(table.name, ()))
                if rows or not table.is_optional:
                    resources.append(describe_table(path, table.schema, rows, with_nulls))
                else:
                    path.unlink()
            withheld, method["frequencies"]["withheld_words"] = withheld_words(connection)
            write_documents(new, resources, method, credits)
            write_checksums(new, resources)
    if withheld:
        notes.append(f"Words not spelled out, because each could be a piece of a line: {withheld:,}.")
    if withheld := method["frequencies"]["withheld_words"]:
        notes.append(f"Words withheld from the frequency table, which may come from lyrics: {withheld:,}.")
    for (kind, column), count in (+privacy.withheld).items():
        what = "File paths" if kind == "paths" else "Texts as long as a lyric"
        keeps = " keeps them." if kind == "paths" else " keeps them, and releases every lyric too."
        notes.append(Message(f"{what} left out of {column}: {count:,}. ", Parameter("include", kind), keeps))
    return Exported(target, {resource["name"]: resource["rows"] for resource in resources}, notes)


def _noting_nulls(batches: Iterable[pa.RecordBatch], columns: set[str]) -> Iterator[pa.RecordBatch]:
    for batch in batches:
        columns.update(name for name in batch.column_names if batch[name].null_count)
        yield batch


def _require_free(target: Path) -> None:
    if is_taken(target):
        raise LnsdbError(f"{target}: already exists, and a release overwrites nothing. Name a new or empty folder.")
    # The finished release takes the folder's place, which these cannot give up.
    if target.is_dir() and (target.samefile(Path.cwd()) or os.path.ismount(target.resolve())):
        raise LnsdbError(f"{target}: is the current folder or a mount point. Name a new folder inside it.")


def _cautions(connection: DuckDBPyConnection, method: Mapping[str, Any]) -> Iterator[str]:
    if titles := run(connection, "release/export/file_titles")[0][0]:
        yield Message(f"Titles taken from file names: {titles:,}. ", Parameter("omit", "title"), " withholds titles.")
    if not method["calibration"]:
        yield Message("The songs are uncalibrated, so the release has no LNS. Run ", Verb("calibrate"), " to have one.")
    if (version := method["rules_version"]) != RULES_VERSION:
        yield f"The cleaning rules are left out, because this lnsdb does not have version {version}."
