"""Sort spellings into acts or albums, given links between them that may contradict each other."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from lnsdb.catalogue.likeness import look


class Spelling(NamedTuple):
    """A tidied spelling. `key` and `name` are those that it now goes by."""

    tidied: str
    scope: str
    folded: str
    key: str
    name: str
    rank: int
    songs: int


class Link(NamedTuple):
    """Two spellings to "join" or to "part". An album's `scope` is its artist's key."""

    action: str
    scope: str
    name: str
    other: str


class _Groups:
    """Takes each link unless an earlier one forbids it."""

    def __init__(self, names: Iterable[str]) -> None:
        self.of = {name: {name} for name in names}
        self._parted: dict[str, set[str]] = defaultdict(set)

    def link(self, action: str, name: str, other: str) -> bool:
        """Returns whether that changed anything."""
        smaller, larger = sorted((self.of[name], self.of[other]), key=len)
        if smaller is larger or any(self._parted[member] & larger for member in smaller):
            return False
        if action == "part":
            self._parted[name].add(other)
            self._parted[other].add(name)
        else:
            larger |= smaller
            self.of |= dict.fromkeys(smaller, larger)
        return True

    def join_equal(self, spellings: Sequence[Spelling], key: Callable[[Spelling], Hashable]) -> None:
        """Each spelling joins the first with its key that will have it."""
        firsts: dict[Hashable, list[str]] = defaultdict(list)
        for spelling in spellings:
            earlier = firsts[key(spelling)]
            if not any(self.link("join", spelling.tidied, first) for first in earlier):
                earlier.append(spelling.tidied)


def regrouped(
    spellings: Sequence[Spelling], rulings: Sequence[Link], found: Sequence[Link], lesser: Collection[str]
) -> Iterator[Spelling]:
    """The spellings of one scope, best first, under their keys and names.

    `rulings` come strongest first, and a join's other name is the one to show. They outrank the links `found` in the
    lyrics. The folded names in `lesser` are shown only for want of others as well formed.
    """
    groups = _Groups(spelling.tidied for spelling in spellings)
    joins = [link for link in rulings if groups.link(link.action, link.name, link.other) and link.action == "join"]
    groups.join_equal(spellings, lambda spelling: (spelling.folded, look(spelling.tidied)))
    for link in found:
        if link.action == "part":
            groups.link("part", link.name, link.other)
    groups.join_equal(spellings, lambda spelling: spelling.folded)
    for link in found:
        if link.action == "join":
            groups.link("join", link.name, link.other)

    chosen = {link.other for link in joins} - {link.name for link in joins}
    shown: dict[str, Spelling] = {}
    for best in sorted(spellings, key=lambda each: (each.tidied not in chosen, -each.rank, each.folded in lesser)):
        if best.tidied not in shown:
            shown |= dict.fromkeys(groups.of[best.tidied], best)
    sharing_a_key = Counter(best.folded for best in set(shown.values()))
    for spelling in spellings:
        best = shown[spelling.tidied]
        key = best.folded if sharing_a_key[best.folded] == 1 else f"{best.folded} {best.tidied}"
        yield spelling._replace(key=key, name=best.tidied)
