"""The values of a JSON text one by one, within the limit on a record."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from lnsdb.errors import LnsdbError
from lnsdb.files.readers.headers import Request
from lnsdb.files.readers.kinds import NotSongs
from lnsdb.files.readers.limits import MAX_RECORD_CHARACTERS, record_too_long

_DECODER = json.JSONDecoder(strict=False)  # A line break typed inside a string has only one reading.
_FILLED = re.compile(r"\S|\Z")
# What a document that is longer than a record may be, since it is held whole.
_MAX_DEPTH, _MAX_MEMBERS, _MAX_EXPANSION = 6, 500_000, 20
_RECORD_KEYS = 50  # Further down an object, "Body" is a title.


class JsonValues:
    """The top-level values, with arrays opened. `stored_bytes` is the size of the text on disk, compressed or not."""

    def __init__(self, name: str, blocks: Iterable[str], stored_bytes: int, request: Request) -> None:
        self._name, self._blocks, self._request = name, iter(blocks), request
        self._max_document = _MAX_EXPANSION * stored_bytes
        self._text, self._at = "", 0
        self._lines_dropped = self._characters_dropped = self._value_start = 0

    @property
    def position(self) -> int:
        return self._characters_dropped + self._at

    def __iter__(self) -> Iterator[Any]:
        while start := self._peek():
            for _ in self._members("]") if start == "[" else [None]:
                self._value_start = self.position
                yield self._value(0)

    def not_records(self) -> NotSongs:
        return NotSongs(self._where(), "a value with no field names", "Save records as objects.")

    def _members(self, closing: str) -> Iterator[None]:
        """Stop at the start of each member of the array or object that opens here."""
        self._at += 1
        while self._peek() != closing:
            yield
            if self._peek() != closing:
                self._skip(",")
        self._at += 1

    def _value(self, depth: int) -> Any:
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                cut_short = error.msg.startswith("Unterminated") or len(self._text) - error.pos < 16
                if cut_short and len(self._text) - self._at > MAX_RECORD_CHARACTERS:
                    return self._document(depth)
                if not (cut_short and self._read_more()):
                    raise self._fault(error.msg.lower(), error.pos) from None
            except ValueError:
                raise self._fault("a number of thousands of digits", self._at) from None
            else:
                if end - self._at > MAX_RECORD_CHARACTERS:
                    return self._document(depth)
                # A number may go on in the next block.
                if not (isinstance(value, int | float) and len(self._text) - end < 3 and self._read_more()):
                    self._at = end
                    return value

    def _document(self, depth: int) -> Any:
        """A value that is too long for a record, and so must be a collection of them, such as {"songs": [...]}."""
        too_long, opening = record_too_long(self._where()), self._peek()
        if opening not in "[{" or depth == _MAX_DEPTH:
            raise too_long
        members: dict[Any, Any] = {}
        for count, _ in enumerate(self._members("]" if opening == "[" else "}")):
            key: Any = count
            if opening == "{":
                if not isinstance(key := self._value(_MAX_DEPTH), str):
                    raise self._fault("expecting a name in quotes", self._at)
                self._skip(":")
            members[key] = self._value(depth + 1)
            texts = (own for own, field in members.items() if isinstance(field, str))
            if opening == "{" and count < _RECORD_KEYS and self._request.fits(texts):
                raise too_long
            if count == _MAX_MEMBERS or self.position - self._value_start > self._max_document:
                raise too_long
        return members if opening == "{" else list(members.values())

    def _skip(self, mark: str) -> None:
        if self._peek() != mark:
            raise self._fault(f"expecting '{mark}'", self._at)
        self._at += 1
        self._peek()

    def _peek(self) -> str:
        """Move past spaces, and give the next character."""
        while (filled := _FILLED.search(self._text, self._at)) is not None:
            self._at = filled.start()
            if filled[0] or not self._read_more():
                break
        return self._text[self._at : self._at + 1]

    def _read_more(self) -> bool:
        if (block := next(self._blocks, None)) is not None:
            self._lines_dropped += self._text.count("\n", 0, self._at)
            self._characters_dropped += self._at
            self._text, self._at = self._text[self._at :] + block, 0
        return block is not None

    def _where(self, at: int | None = None) -> str:
        line = self._lines_dropped + self._text.count("\n", 0, self._at if at is None else at) + 1
        return f"{self._name}, line {line}"

    def _fault(self, cause: str, at: int) -> LnsdbError:
        cause = "it ends too soon" if at >= len(self._text) else re.sub(r"( starting)? at$", "", cause)
        return LnsdbError(f"{self._where(at)}: broken JSON ({cause}). Mend it, or save the file again.")
