"""Bytes as text."""

import codecs
import io
import os
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path

import pyarrow as pa

from lnsdb.files.readers.kinds import split_name

BLOCK_BYTES = 4 << 20
UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_LAST_CHARACTER = re.compile(rb"(?s).[\x80-\xbf]{0,3}\Z")


def decode(data: bytes, encoding: str | None = None) -> str:
    """Unless an encoding is named: UTF-8, UTF-16 with a byte-order mark, or Windows-1252."""
    if not encoding and data.isascii():
        return data.decode()
    import ftfy  # Slow to import.

    return (data.decode(encoding) if encoding else ftfy.guess_bytes(data)[0]).removeprefix("\ufeff")


def printable(path: str) -> str:
    """A path as valid text, whatever encoding its bytes have."""
    return path if path.isascii() else decode(os.fsencode(path))


class TextStream:
    """A file of any size, compressed or not, as blocks of text."""

    def __init__(self, path: str, encoding: str | None, block_bytes: int | None = None) -> None:
        self.path, self.encoding = path, encoding
        self.size = Path(path).stat().st_size
        self.fraction_read = 0.0
        self._block_bytes = block_bytes or BLOCK_BYTES

    def __iter__(self) -> Iterator[str]:
        with Path(self.path).open("rb") as file:
            compression = "gzip" if file.peek(2)[:2] == b"\x1f\x8b" else split_name(self.path)[2]
            stream = pa.input_stream(file, compression) if compression else file
            for text in text_blocks(iter(partial(stream.read, self._block_bytes), b""), self.encoding):
                self.fraction_read = file.tell() / self.size
                yield text


def text_blocks(blocks: Iterator[bytes], encoding: str | None) -> Iterator[str]:
    """Bytes that were cut anywhere, as text that is cut between lines, unless a line is longer than a block."""
    first = next(blocks, b"")
    blocks = chain([first], blocks)
    # Only the first line of UTF-16 has the mark, so it names the encoding of the others.
    if encoding := encoding or ("utf-16" if first.startswith(UTF16_MARKS) else None):
        blocks = map(str.encode, codecs.iterdecode(blocks, encoding))
    for block in _cut_between_lines(blocks):
        # Line by line, so that one stray byte does not change how its neighbours read.
        yield "".join(map(decode, io.BytesIO(block)))


def _cut_between_lines(blocks: Iterable[bytes]) -> Iterator[bytes]:
    rest = b""
    for block in blocks:
        block = rest + block
        # A CR at the very end may be half of a CRLF.
        end = (block.rfind(b"\n") + 1) or (block.rfind(b"\r", 0, -1) + 1)
        if not end and rest and (last := _LAST_CHARACTER.search(block, len(block) - 4)):
            end = last.start()
        if end:
            yield block[:end]
        rest = block[end:]
    if rest:
        yield rest
