"""The bundled word lists. data/lexicon/README.md gives their origins and licences."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property
from pathlib import Path

from lnsdb.resources import DATA

LEXICON = DATA / "lexicon"
SUBTLEX_FILE = LEXICON / "subtlex.tsv"
SUBTLEX_DOCUMENTS = 8388
# Halves of contractions that SUBTLEX counts as words (Ellis et al. 2015, footnote 5).
CONTRACTION_STUBS = frozenset({"d", "s", "m", "t", "ll", "re", "don", "gonna", "wanna", "couldn", "didn", "doesn"})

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

    def read_whole(self) -> None:
        self.find = self._rows.get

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
            self.read_whole()
        first_words, starts = self._blocks
        block = bisect_right(first_words, word)
        row = self._text.find(f"\n{word}\t", starts[block - 1], starts[block])
        if row < 0 or not word.isalpha():
            return None
        return int(self._text[row + 1 : self._text.index("\n", row + 1)].split("\t")[1])


@cache
def subtlex() -> WordTable:
    """Each lower-case word of SUBTLEX-US, with the number of films and episodes that use it."""
    return WordTable(SUBTLEX_FILE)


@cache
def dictionary() -> WordTable:
    """Each word of the dictionary, in lower case and without accents: 1 for a name, else 0."""
    return WordTable(LEXICON / "dictionary.tsv")


def very_common_words() -> list[str]:
    """The words of two letters or more that 1,000 of SUBTLEX's films and episodes use."""
    return (LEXICON / "very_common.tsv").read_text("utf-8").split()[1:]


def read_whole_lists() -> None:
    """Get ready for a corpus."""
    subtlex().read_whole()
    dictionary().read_whole()


def in_dictionary(word: str) -> bool:
    """Whether a cleaned word counts as English in the paper's 80% test."""
    return dictionary().find(word) is not None


def is_name(word: str) -> bool:
    """Whether the dictionary has this cleaned word only with a capital."""
    return dictionary().find(word) == 1
