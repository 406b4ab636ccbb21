"""Signs: what a token shows that may call for a rule, one bit each.

A token's signs are found once, and a line shows those of all its tokens. A rule is tried only on
lines that show its signs, which is what keeps Python away from nine lines in ten.
"""

import re
from functools import cache

import numpy as np
from numpy.typing import NDArray

from lnsdb.text.language import Language
from lnsdb.text.unsung.rulebook import entries_of, pattern, read_sections

FIRST_LINE, LAST_LINE, _CHORD = 1, 2, 4
_BUILT_IN = {"first": FIRST_LINE, "last": LAST_LINE, "chord": _CHORD}
_PIECES = re.compile(r"[^\W\d_]+|.")


class Signs:
    """The signs of data/rules/unsung/signs.ini."""

    def __init__(self, language: Language) -> None:
        self._bits = dict(_BUILT_IN)
        sections = read_sections(language, "signs")
        for section in sections.values():
            for name in section:
                self._bits.setdefault(name, 1 << len(self._bits))
        self.columns = -(-len(self._bits) // 64)
        self._pieces = self._table(language, *sections["pieces"].items())
        self._whole = self._table(language, *sections["pieces"].items(), *sections["whole tokens"].items())
        shapes = sections["anywhere"]
        self._shape_bits = [self._bits[name] for name in shapes]
        self._any_shape = re.compile("|".join(shapes.values())).search
        self._each_shape = re.compile("|".join(f"({shape})" for shape in shapes.values())).finditer
        self._is_chord = re.compile(pattern(language, "{chord}")).fullmatch

    def _table(self, language: Language, *signs: tuple[str, str]) -> dict[str, int]:
        table: dict[str, int] = {}
        for name, entries in signs:
            for entry in entries_of(language, entries):
                table[entry] = table.get(entry, 0) | self._bits[name]
        return table

    def of_tokens(self, tokens: list[str]) -> NDArray[np.uint64]:
        """A row for each token, with 64 signs to a column."""
        rows = [self.of_token(token).to_bytes(8 * self.columns, "little") for token in tokens]
        return np.frombuffer(b"".join(rows), "<u8").reshape(len(tokens), self.columns)

    def of_token(self, token: str) -> int:
        lower = token.lower()
        signs = self._whole.get(lower, 0)
        if not lower.isalpha():
            for piece in _PIECES.findall(lower):
                if piece in self._pieces:
                    signs |= self._pieces[piece]
        if self._any_shape(lower):
            for found in self._each_shape(lower):
                signs |= self._shape_bits[(found.lastindex or 0) - 1]
        if "A" < token < "H" and self._is_chord(token):
            signs |= _CHORD
        return signs

    def condition(self, text: str) -> list[tuple[int, int]]:
        """Reads "a b, c !d" (a and b, or c without d) as pairs of the bits to test and those to find."""
        return [
            (
                sum(self._bits[name.lstrip("!")] for name in names),
                sum(self._bits[name] for name in names if not name.startswith("!")),
            )
            for names in map(str.split, text.split(","))
        ]


signs = cache(Signs)
