"""All that cleaning knows of a language: its lists, rules and thresholds. Each file is read when first needed."""

from dataclasses import astuple, dataclass, replace
from functools import cache, cached_property
from itertools import compress
from pathlib import Path
from typing import Any

from lnsdb.text.memo import Memo


@dataclass(frozen=True, eq=False)
class Language:
    """`lexicon` and `rules` are folders laid out as data/lexicon and data/rules are."""

    lexicon: Path
    rules: Path
    # The frequency table, and the number of documents that it counts.
    frequencies_file: Path
    frequencies_name: str
    document_total: int
    # How many of those documents use a word that is...
    familiar: int
    common: int
    everyday: int
    # No word is longer. The limit keeps every guess in constant time.
    longest_word: int
    vowels: str
    ampersand: str
    contraction_stubs: frozenset[str] = frozenset()
    # Tables in `lexicon`, and then files in `rules`, of forms and their meanings. The later list wins.
    spelling_lists: tuple[str, ...] = ()
    rule_lists: tuple[str, ...] = ()
    sets_pages_aside: bool = True

    def __reduce__(self) -> tuple[Any, ...]:
        """Only the fields travel to a worker, which reads the files once."""
        return _in_this_process, astuple(self)

    @cached_property
    def trusting(self) -> "Language":
        """The same, for texts that are known to be songs."""
        return replace(self, sets_pages_aside=False)

    @cached_property
    def document_counts(self) -> dict[str, int]:
        words, counts = _two_columns(self.frequencies_file)
        return dict(zip(words, map(int, counts), strict=True))

    @cached_property
    def dictionary(self) -> frozenset[str]:
        """Each word in lower case and without accents."""
        return frozenset(self._dictionary_columns[0])

    @cached_property
    def _names(self) -> frozenset[str]:
        words, flags = self._dictionary_columns
        return frozenset(compress(words, map("1".__eq__, flags)))

    @cached_property
    def _dictionary_columns(self) -> tuple[list[str], list[str]]:
        return _two_columns(self.lexicon / "dictionary.tsv")

    def documents(self, word: str) -> int:
        return self.document_counts.get(word, 0)

    def in_dictionary(self, word: str) -> bool:
        """Whether a cleaned word counts as this language's in the paper's 80% test."""
        return word in self.dictionary

    def is_name(self, word: str) -> bool:
        """Whether the dictionary has this cleaned word only with a capital."""
        return word in self._names

    @cached_property
    def meanings(self) -> dict[str, str]:
        """Every form that a list names, with what it means. A form that means itself is kept from all guesses."""
        meanings: dict[str, str] = {}
        for name in self.spelling_lists:
            cells = (self.lexicon / f"{name}.tsv").read_text("utf-8").replace("\t", "\n").splitlines()
            meanings.update(zip(cells[2::2], cells[3::2], strict=True))
        for name in self.rule_lists:
            meanings.update(self.rewrites[name])
        return meanings | {word: word for word in self.word_lists["kept"]}

    @cached_property
    def rewrites(self) -> Memo[str, dict[str, str]]:
        """Each file of lines such as `cuz coz -> because`, as what is written -> what is meant."""

        def read(name: str) -> dict[str, str]:
            rules = (line.split("->") for line in self._lines(name))
            return {form: meant.strip() for forms, meant in rules for form in forms.split()}

        return Memo(read)

    @cached_property
    def word_lists(self) -> Memo[str, list[str]]:
        """Each file of words, in its order."""
        return Memo(lambda name: " ".join(self._lines(name)).split())

    def _lines(self, name: str) -> list[str]:
        lines = (self.rules / "words" / f"{name}.txt").read_text("utf-8").splitlines()
        return [line for line in lines if line and not line.startswith("#")]


def _two_columns(path: Path) -> tuple[list[str], list[str]]:
    """The first two columns of a tab-separated file with a header."""
    header, _, body = path.read_text("utf-8").partition("\n")
    columns, cells = len(header.split()), body.split()
    return cells[::columns], cells[1::columns]


@cache
def _in_this_process(*fields: Any) -> Language:
    return Language(*fields)
