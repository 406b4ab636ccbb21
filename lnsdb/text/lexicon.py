"""A word list that is ready at once for one lyric, and fast for a corpus."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from pathlib import Path

_BLOCK_CHARACTERS = 4096
# About here, searching has cost a tenth of what parsing the whole file does.
_SEARCHES_BEFORE_PARSING = 5000


class WordTable(Mapping[str, int]):
    """The first two columns of a sorted, tab-separated file with a header.

    One lyric needs a few hundred of its rows, so they are searched for in the text. A corpus needs
    most of them, so after many searches the file is parsed and `find` becomes a dict's `get`.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._searches = 0
        self.find: Callable[[str], int | None] = self._search

    def __getitem__(self, word: str) -> int:
        number = self.find(word)
        if number is None:
            raise KeyError(word)
        return number

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    @cached_property
    def _text(self) -> str:
        return self._path.read_bytes().decode()

    @cached_property
    def _rows(self) -> dict[str, int]:
        columns = len(self._text[: self._text.index("\n")].split())
        cells = self._text.split()
        return dict(zip(cells[columns::columns], map(int, cells[columns + 1 :: columns]), strict=True))

    @cached_property
    def _blocks(self) -> tuple[list[str], list[int]]:
        """The first word of each block of rows, and where the line break before that word is."""
        text = self._text
        starts = [text.index("\n", at) for at in range(0, len(text), _BLOCK_CHARACTERS)]
        starts = [start for start in starts if start < len(text) - 1]
        return [text[start + 1 : text.index("\t", start)] for start in starts], [*starts, len(text)]

    def _search(self, word: str) -> int | None:
        self._searches += 1
        if self._searches > _SEARCHES_BEFORE_PARSING:
            self.find = self._rows.get
        first_words, starts = self._blocks
        block = bisect_right(first_words, word)
        row = self._text.find(f"\n{word}\t", starts[block - 1], starts[block])
        if row < 0 or not word.isalpha():
            return None
        return int(self._text[row + 1 : self._text.index("\n", row + 1)].split("\t")[1])
