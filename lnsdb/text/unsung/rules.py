"""Removes text that was not sung, by the rules in data/rules/unsung."""

import re
from collections.abc import Callable
from functools import cache, cached_property

from lnsdb.text.language import Language
from lnsdb.text.lines import BLANKS
from lnsdb.text.memo import Memo
from lnsdb.text.unsung import credits, labels, pages
from lnsdb.text.unsung.rulebook import pattern, read_sections
from lnsdb.text.unsung.signs import signs

# Dropping a piece of this kind condemns the whole text.
OTHER_PAGE = "not a song"

# What a rule may name after `when` and `rewrite`.
_TESTS: dict[str, Callable[[Language, re.Match[str]], bool]] = {
    "it is an editor's note": labels.is_note,
    "it is a label or a direction": labels.is_direction,
    "it is a label": labels.is_label,
    "it is a label and its performers": labels.is_label_with_performers,
    "it names a speaker": labels.is_speaker,
    "it follows no determiner": labels.follows_no_determiner,
    "it spells nothing": labels.spells_nothing,
    "it parts a word": pages.parts_a_word,
    "it credits someone": credits.is_credit,
    "its line is not in title case": lambda language, found: not labels.is_capitalised(language, found.string[-200:]),
    "it is in title case": lambda language, found: labels.is_title_case(found[0]),
}
_REWRITES: dict[str, Callable[[Language, str], str]] = {
    "decode escapes": lambda _, text: pages.decode_escapes(text),
    "decode entities": lambda _, text: pages.decode_entities(text),
    "bracket the speakers": pages.bracket_speakers,
    "put in time order": lambda _, text: pages.put_in_time_order(text),
}


# The kind of a dropped piece, and its text.
Dropped = tuple[str, str]


class Rule:
    """One section of lines.ini or pages.ini. Its pattern is compiled when first needed."""

    def __init__(self, language: Language, fields: dict[str, str], space: str) -> None:
        self._language, self._fields, self._space = language, fields, space
        self.condition = signs(language).condition(fields["signs"])
        self._needed = fields.get("needs", "").split()
        self._kind = fields.get("kind")
        self._test = _TESTS[fields["when"]] if "when" in fields else None
        self._rewrite = _REWRITES[fields["rewrite"]] if "rewrite" in fields else None
        self._leave = fields.get("leave", '" "').strip('"').replace(r"\n", "\n")

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(pattern(self._language, self._fields["find"]).replace(" ", self._space))

    def apply(self, text: str, dropped: list[Dropped]) -> str:
        if self._rewrite:
            return self._rewrite(self._language, text)
        if self._needed and not any(map(text.casefold().__contains__, self._needed)):
            return text

        def take(found: re.Match[str]) -> str:
            if self._test and not self._test(self._language, found):
                return found[0]
            if self._kind:
                dropped.append((self._kind, found[0]))
            return self._leave

        return self._pattern.sub(take, text)


class Rules:
    """The rules of one file, in its order. A set of them is a number, with bit i for rule i."""

    def __init__(self, language: Language, name: str, space: str) -> None:
        self._rules = [Rule(language, fields, space) for fields in read_sections(language, name).values()]
        self._conditions = [(*pair, 1 << i) for i, rule in enumerate(self._rules) for pair in rule.condition]
        self._chosen = Memo(self._choose, limit=10_000)

    def called_for(self, shown: int) -> int:
        """The rules whose signs a line shows."""
        return sum({bit for tested, wanted, bit in self._conditions if shown & tested == wanted})

    def mend(self, text: str, called: int, dropped: list[Dropped]) -> str:
        """What the called rules leave of a text. What they take is added to `dropped`."""
        for rule in self._chosen[called]:
            text = rule.apply(text, dropped).strip(BLANKS)
            if not text:
                break
        return text

    def _choose(self, called: int) -> list[Rule]:
        return [rule for i, rule in enumerate(self._rules) if called >> i & 1]


@cache
def line_rules(language: Language) -> Rules:
    return Rules(language, "lines", space=r"\s")


@cache
def page_rules(language: Language) -> Rules:
    return Rules(language, "pages", space=r"[^\S\n-\r]")
