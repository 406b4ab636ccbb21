"""Files as bytes and text: what kind a file is, opening it, decoding it, and walking folders."""

import codecs
import hashlib
import io
import os
import re
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa

from lnsdb.errors import LnsdbError

MAX_LYRIC_BYTES = 1 << 20
BLOCK_BYTES = 4 << 20

_COMPRESSIONS = {".gz": "gzip", ".bz2": "bz2", ".zst": "zstd"}
_KINDS = {
    extension: kind
    for kind, extensions in {
        "text": ".txt .text .lrc .elrc .lyrics .lyric .lyr .cho .chopro .chordpro .crd",
        "csv": ".csv .tsv .tab .psv",
        "json": ".json .jsonl .ndjson",
        "parquet": ".parquet .pq",
        "arrow": ".arrow .feather",
        "workbook": ".xlsx .xlsm .xlsb .xls .ods",
        "sqlite": ".db .sqlite .sqlite3 .blb",
    }.items()
    for extension in extensions.split()
}
_MAGIC = {b"PAR1": "parquet", b"ARROW1": "arrow", b"SQLite format 3\0": "sqlite"}
# "Mr. Blue", "S.O.S" and "Vol.2" have no extension; "cover.jpg" and "TRACK.MP3" have.
_EXTENSION = re.compile(r"\.(?:[a-z][a-z0-9]{1,7}|[A-Z][A-Z0-9]{2,6})$")
_JSON_START = re.compile(r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:')
_CONTROL = re.compile("[\0-\x08\x0e-\x1a]")
_ABOUT_THE_FOLDER = re.compile(
    r"(?i:(?:read_?me|licen[cs]e|changelog|contributing|requirements)(?:\.\w{2,4})?)"
    r"|(?:COPYING|NOTICE|AUTHORS|CITATION|Makefile|Dockerfile|_SUCCESS)(?:\.\w{2,4})?"
)


class NotSongs(LnsdbError):
    """A sound file that holds something else. In a folder it is passed over; named, it is an error."""

    def __init__(self, name: str, reason: str, advice: str) -> None:
        super().__init__(f"{name}: {reason}. {advice}")
        self.reason = reason


def decode(data: bytes) -> str:
    try:
        return data.decode().removeprefix("\ufeff")
    except UnicodeDecodeError:
        import ftfy  # Slow to import, and UTF-8 has no need of it.

        return ftfy.guess_bytes(data)[0].removeprefix("\ufeff")


def printable(path: str) -> str:
    """A path as valid text, whatever encoding its bytes have."""
    return path if path.isascii() else decode(os.fsencode(path))


def checksum(path: str | os.PathLike[str]) -> str:
    """The SHA-256 of a file's bytes, in hexadecimal."""
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def split_name(name: str) -> tuple[str, str | None, str | None]:
    """A file name's stem, the kind that its extension stands for, and its compression."""
    stem, dot, extension = name.rpartition(".")
    extension = dot + extension.lower()
    if extension in _COMPRESSIONS:
        return *split_name(stem)[:2], _COMPRESSIONS[extension]
    if extension in _KINDS:
        return stem.removesuffix(extension), _KINDS[extension], None  # Windows hides the first ".txt".
    return (stem, "other", None) if _EXTENSION.search(name) else (name, None, None)


def kind_by_content(head: bytes) -> str | None:
    """The binary format that a file's first bytes announce, whatever its name."""
    return next((kind for magic, kind in _MAGIC.items() if head.startswith(magic)), None)


def looks_like_json(text: str) -> bool:
    return bool(_JSON_START.match(text))


def is_binary(text: str) -> bool:
    """Whether this start of a file has more NULs and control codes than an export leaves in text."""
    if "\0" not in text:
        return False
    text = text[:4096].rstrip("\0")
    return not text or len(_CONTROL.findall(text)) > 2 + len(text) // 50


class TextStream:
    """A file of any size, compressed or not, as blocks of whole lines in UTF-8."""

    def __init__(self, path: str, block_bytes: int | None = None) -> None:
        self.path = path
        self._block_bytes = block_bytes or BLOCK_BYTES
        self.fraction_read = 0.0

    def __iter__(self) -> Iterator[bytes]:
        unfinished: list[bytes] = []
        for block in self._blocks():
            # A CR at the very end may be half of a CRLF.
            end = (block.rfind(b"\n") + 1) or (block.rfind(b"\r", 0, -1) + 1)
            if not end and len(unfinished) >= 4:
                end = len(block.rstrip(bytes(range(128, 256))))  # One endless line: cut between characters.
            if end:
                yield self._as_utf8(b"".join([*unfinished, memoryview(block)[:end]]))
                unfinished.clear()
            unfinished.append(block[end:])
        if any(unfinished):
            yield self._as_utf8(b"".join(unfinished))

    def _blocks(self) -> Iterator[bytes]:
        with Path(self.path).open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            compression = "gzip" if file.peek(2)[:2] == b"\x1f\x8b" else split_name(self.path)[2]
            stream = pa.input_stream(file, compression) if compression else file
            block = stream.read(self._block_bytes)
            # UTF-16 cannot be cut into lines as bytes, so it is converted first.
            utf16 = block.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            decoder = codecs.getincrementaldecoder("utf-16")()
            block = block.removeprefix(codecs.BOM_UTF8)
            while block:
                self.fraction_read = file.tell() / size
                yield decoder.decode(block).encode() if utf16 else block
                block = stream.read(self._block_bytes)
            decoder.decode(b"", final=True)

    def _as_utf8(self, lines: bytes) -> bytes:
        try:
            one_string(lines).validate(full=True)
        except pa.ArrowInvalid:
            # Line by line, so that a record reads the same whatever shares its block.
            return b"".join(line if line.isascii() else decode(line).encode() for line in io.BytesIO(lines))
        return lines


def one_string(data: bytes) -> pa.Array:
    """The bytes as an Arrow array of one string, without a copy."""
    offsets = pa.array([0, len(data)], pa.int32()).buffers()[1]
    return pa.StringArray.from_buffers(1, offsets, pa.py_buffer(data))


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
