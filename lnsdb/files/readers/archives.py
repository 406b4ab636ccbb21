"""The files in a zip or tar archive, unpacked into a temporary folder under names of our own."""

import lzma
import os
import re
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any

import pyarrow as pa

from lnsdb.errors import LnsdbError
from lnsdb.files.readers.decoding import printable
from lnsdb.files.readers.inputs import Input, reason_in_name
from lnsdb.files.readers.kinds import NotSongs, split_name
from lnsdb.files.readers.limits import MAX_RECORD_CHARACTERS
from lnsdb.messages import Message

_MOST_GROWTH = 200  # Lyrics shrink about 4 times, and rows of lines 20.
_Member = tuple[str, Callable[[], Any] | None]  # Its name, and how to open it if it is a regular file.


@contextmanager
def unpacked(archive: Input, passed_over: list[tuple[str, str]]) -> Iterator[list[Input]]:
    """Each member's `path` is the archive's, as if that were a folder, and its `source` lasts as long as this."""
    with tempfile.TemporaryDirectory(prefix="lnsdb-") as folder:
        members: dict[str, Input] = {}
        try:
            for number, (name, opener) in enumerate(_members(archive.source)):
                parts = [part for part in re.split(r"[/\\]", printable(name)) if part not in ("", ".", "..")] or ["_"]
                inner = str(Path(*parts))
                path = archive.path + os.sep + inner
                if (reason := _reason_to_pass_over(archive, parts)) or opener is None:
                    passed_over.append((path, reason or "not a regular file"))
                    continue
                copy = Path(folder, f"{number}-" + re.sub(r"[^A-Za-z\d.]", "_", parts[-1][-40:]))
                with opener() as packed, copy.open("wb") as file:
                    shutil.copyfileobj(packed, file)
                in_folder = f"{archive.in_folder}{os.sep}{inner}" if archive.in_folder else inner
                if path in members:
                    passed_over.append((path, "replaced by a later member of the same name"))
                members[path] = Input(str(copy), path, copy.stat().st_size, path, in_folder, archive.root)
        except (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError, OSError) as error:
            if getattr(error, "errno", None):  # The system's, such as a full disk. Arrow's decompressors give none.
                raise
            raise NotSongs(
                archive.source, "an archive that is damaged or cut short", "Save or fetch it again."
            ) from None
        yield [members[path] for path in sorted(members)]


def under_own_names(text: str, members: list[Input]) -> Message:
    """An error or a note that starts with a member's temporary copy, reworded to name the member."""
    first, *rest = Message(text).parts
    paths = {member.source: member.path for member in members}
    if isinstance(first, str) and (copy := re.match(r".*?lnsdb-\w+[/\\]\d+-[\w.]+", first)):
        first = paths.get(copy[0], copy[0]) + first[copy.end() :]
    return Message(first, *rest)


def _reason_to_pass_over(archive: Input, parts: list[str]) -> str | None:
    if reason := next(filter(None, (reason_in_name(part, is_folder=True) for part in parts[:-1])), None):
        return reason
    if split_name(parts[-1])[1] == "archive":
        return "an archive in an archive"
    if archive.in_folder is not None:
        beside = Path(archive.source).parent, Path(split_name(archive.source)[0])
        if any(os.path.isfile(folder.joinpath(*parts)) for folder in beside):  # noqa: PTH113 (it takes any name)
            return "already unpacked beside its archive"
    return reason_in_name(parts[-1])


def _members(name: str) -> Iterator[_Member]:
    most = max(MAX_RECORD_CHARACTERS, _MOST_GROWTH * Path(name).stat().st_size)

    def check(size: int) -> None:
        if size > most:
            raise LnsdbError(f"{name}: it unpacks to over {_MOST_GROWTH} times its size. If you trust it, unpack it.")

    with Path(name).open("rb") as file:
        yield from _in_zip(name, file, check) if file.peek(2)[:2] == b"PK" else _in_tar(file, check)


def _in_zip(name: str, file: IO[bytes], check: Callable[[int], None]) -> Iterator[_Member]:
    with zipfile.ZipFile(file) as archive:
        entries = [entry for entry in archive.infolist() if not entry.is_dir()]
        check(sum(entry.file_size for entry in entries))
        for entry in entries:
            # With other methods, zipfile does not stop at the size that an entry declares.
            if entry.flag_bits & 1 or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise NotSongs(name, "encrypted, or compressed in an unusual way", "Unpack it.")
        for entry in entries:
            is_link = entry.external_attr >> 28 == 0o12
            # macOS and Info-ZIP write names in UTF-8 without saying so.
            spelled = entry.filename if entry.flag_bits & 0x800 else _utf8_or(entry.filename)
            yield spelled, None if is_link else partial(archive.open, entry)


def _utf8_or(name: str) -> str:
    try:
        return name.encode("cp437").decode()
    except UnicodeError:
        return name


class _Metered:
    """A stream that has its length checked as it is read."""

    def __init__(self, stream: Any, check: Callable[[int], None]) -> None:
        self._stream, self._check, self._length = stream, check, 0

    def read(self, size: int) -> bytes:
        data = self._stream.read(size)
        self._length += len(data)
        self._check(self._length)
        return data


def _in_tar(file: Any, check: Callable[[int], None]) -> Iterator[_Member]:
    head = file.peek(6)
    codecs = {b"\x1f\x8b": "gzip", b"BZh": "bz2", b"\x28\xb5\x2f\xfd": "zstd"}
    codec = next((codec for magic, codec in codecs.items() if head.startswith(magic)), None)
    with lzma.open(file) if head.startswith(b"\xfd7zXZ") else pa.input_stream(file, codec) as stream:
        metered: Any = _Metered(stream, check)
        with tarfile.open(fileobj=metered, mode="r|") as archive:
            declared = 0
            for entry in archive:
                check(declared := declared + entry.size)
                if not entry.isdir():
                    yield entry.name, partial(archive.extractfile, entry) if entry.isfile() else None
            # tarfile takes a missing header for the end, which a whole archive marks with zeros.
            if archive.fileobj.tell() < archive.offset + tarfile.BLOCKSIZE:
                raise EOFError("it has no end mark")
