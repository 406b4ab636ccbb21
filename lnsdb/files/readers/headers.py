"""Which column plays which role, and which row of a sheet is its header."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence, Sized
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from lnsdb.errors import LnsdbError
from lnsdb.files.readers.kinds import NotSongs
from lnsdb.files.readers.limits import MAX_COLUMNS
from lnsdb.files.readers.samples import Sample, better_headers, unusual_lyrics_header, wordiest
from lnsdb.messages import Message, Parameter
from lnsdb.wording import quoted_names

# A role's usual headers, best first. Those joined by "|" are equally good, so a file that has two of them
# is ambiguous. Case, accents, spaces and punctuation do not count.
ID_HEADERS = ("external id", "id", "song id", "track id", "lyric id|lyrics id", "_id|uid|uuid|identifier")
ARTIST_HEADERS = (
    "artist",
    "artist name",
    "primary artist|primary artist name",
    "artists|artist names|artists name|track artist|track artist name|song artist|artist name(s)",
    "singer|singer name|band|band name|performer|musician|artista|artiste|interpret|interprete|künstler",
    "album artist",
)
TITLE_HEADERS = (
    "title",
    "song title|track title",
    "song name|track name|sname",
    "song|titel|titre|titulo|titolo|cancion|chanson",
    "name",
    "songs",
    "track",
)
DATE_HEADERS = (
    "release date|date released|date of release",
    "released|album release date|track album release date|release date for display|release date components",
    "date",
)
SONG_ROLES = {
    "id": ID_HEADERS,
    "artist": ARTIST_HEADERS,
    "title": TITLE_HEADERS,
    "album": ("album", "album name|album title|track album name"),
    "year": ("year", "release year|year released|year of release|song year|jahr|année|año|anno", *DATE_HEADERS),
    "genre": ("genre", "genres|genre name|primary genre|main genre|playlist genre|genero|genere", "tag"),
    "lyrics": (
        "lyrics|lyric",
        "song lyrics|song lyric|lyrics text|lyric text|song text|track lyrics|full lyrics|lyrics body",
        "plain lyrics|unsynced lyrics|raw lyrics|lyrics raw|original lyrics",
        "letra|letras|paroles|liedtext|songtexte|testo",
        "text",
        "clean lyrics|cleaned lyrics|lyrics clean|lyrics cleaned|synced lyrics",
        "content|body",
    ),
}
# Objects that only wrap a record's fields: "track.title" is as good as "title".
WRAPPERS = ("song", "track", "meta", "metadata", "info", "data", "fields", "attributes")
HEADER_SEARCH_ROWS = 50

_DECORATION = re.compile(rf"^(?:{'|'.join(WRAPPERS)})\.| \(\d+\)$", re.IGNORECASE)


@lru_cache(maxsize=4096)
def _fold(header: str) -> str:
    letters = unicodedata.normalize("NFKD", header[:200]).casefold().strip()
    return "_id" if letters == "_id" else "".join(filter(str.isalnum, letters))


def check_width(name: str, headers: Sized) -> None:
    if len(headers) > MAX_COLUMNS:
        raise NotSongs(name, f"over {MAX_COLUMNS:,} columns", "Keep one record a row, and fewer columns.")


def distinct(headers: Iterable[str | None]) -> list[str]:
    """Headers trimmed, with a name for each blank one and a number for each repeat."""
    names: dict[str, str] = {}
    for number, header in enumerate(headers, 1):
        name = (header or "").strip() or f"column_{number}"
        if name.lower() in names:
            name = f"{name} ({number})"
        names[name.lower()] = name
    return list(names.values())


@dataclass
class Request:
    """What a caller wants from a file. Formats use it to find the header, the sheet or the records."""

    roles: Mapping[str, Sequence[str]]
    required: Sequence[str]
    columns: Mapping[str, str]
    table: str | None = None
    query: str | None = None
    encoding: str | None = None
    offers: Collection[str] = ("columns", "table")  # The options that its verb has, and that advice may name.
    applied: set[str] = field(default_factory=set)  # Which of "table" and "query" a file has used.
    note: Callable[[str], None] = field(default=lambda note: None)

    def __post_init__(self) -> None:
        self._misfit = lru_cache(maxsize=64)(self._count_misfit)  # JSON repeats its keys in every record.
        if unknown := quoted_names([role for role in self.columns if role not in self.roles]):
            raise LnsdbError(Parameter("columns"), f": there is no role {unknown}. Use {', '.join(self.roles)}.")
        try:
            "a".encode(self.encoding or "utf-8")
        except (LookupError, ValueError):
            raise LnsdbError(Parameter("encoding", self.encoding), ": no such encoding. Try cp1251, say.") from None

    def check_applied(self) -> None:
        """Once all is read: an option that applied to no file is a mistake."""
        if self.query and "query" not in self.applied:
            advice = Message(Parameter("where"), " filters any format.")
            raise LnsdbError(Parameter("query"), " applies to SQLite files, and none was read. ", advice)
        if self.table and "table" not in self.applied:
            raise LnsdbError(Parameter("table"), " applies to workbooks, and to SQLite without a query. Leave it out.")

    @cached_property
    def _ranks(self) -> dict[str, dict[str, int]]:
        """For each folded header, its rank in each role that it can play."""
        ranks: dict[str, dict[str, int]] = {}
        for role, usual in self.roles.items():
            spellings = filter(None, [self.columns[role]]) if role in self.columns else usual
            for rank, equals in enumerate(spellings):
                for header in [equals] if role in self.columns else equals.split("|"):
                    ranks.setdefault(_fold(header) or header, {}).setdefault(role, rank)
        return ranks

    def _roles_of(self, header: str) -> dict[str, int]:
        return self._ranks.get(_fold(header) or header) or self._ranks.get(_fold(_DECORATION.sub("", header)), {})

    def ranks(self, headers: Iterable[str]) -> dict[str, int]:
        """The roles that these headers could fill, each with the rank of its best header."""
        best: dict[str, int] = {}
        for header in headers:
            for role, rank in self._roles_of(header).items():
                best[role] = min(rank, best.get(role, rank))
        return best

    def misfit(self, headers: Iterable[str]) -> int | None:
        """How unusual these headers are for the required roles: 0 at best, None if one is missing."""
        return self._misfit(tuple(headers))

    def _count_misfit(self, headers: tuple[str, ...]) -> int | None:
        ranks = self.ranks(headers)
        return sum(ranks[role] for role in self.required) if ranks.keys() >= set(self.required) else None

    def fits(self, headers: Iterable[str]) -> bool:
        return self.misfit(headers) is not None

    def lacks_any(self, headers: Sequence[str]) -> bool:
        """Whether a role that is required, or that the user named, has no header and no wrapper to be in."""
        wanted = {*self.required, *(role for role, header in self.columns.items() if header)}
        return not wanted <= self.ranks(headers).keys() and not any(map(self.opens, headers))

    def opens(self, header: str) -> bool:
        """Whether an object's fields are columns: a wrapper's are, or a header such as "page.words" was named."""
        return header.lower() in WRAPPERS or any(own.startswith(f"{header}.") for own in self.columns.values())

    def header_for(self, role: str) -> str:
        """The header to give to values that come with none."""
        return self.columns.get(role) or self.roles[role][0].split("|")[0]

    def pick(self, name: str, headers: Sequence[str], sample: Sample) -> dict[str, str]:
        """The header of each role that the file has."""
        check_width(name, headers)
        picked: dict[str, str] = {}
        # The user's choices come first, then what the caller cannot do without.
        for role in dict.fromkeys([*self.columns, *self.required, *self.roles]):
            if self.columns.get(role) in headers:
                picked[role] = self.columns[role]
                continue
            free = [header for header in headers if header not in picked.values()]
            rank = self.ranks(free).get(role)
            best = [header for header in free if rank is not None and self._roles_of(header).get(role) == rank]
            best = [header for header in best if "." not in header] or best
            if not best and role == "lyrics" and role not in self.columns:
                best = list(filter(None, [unusual_lyrics_header(free, sample)]))
            if len(best) > 1 and self.fits(headers):
                advice = Message("Choose with ", Parameter("columns", {role: best[0]}), ".")
                if "columns" not in self.offers:
                    advice = Message("Rename all but one.")
                raise LnsdbError(f"{name}: the {role} column could be any of {quoted_names(best)}. ", advice)
            if best:
                picked[role] = best[0]
        free = [header for header in headers if header not in picked.values()]
        for role in [*self.required, *(role for role, header in self.columns.items() if header)]:
            if role not in picked:
                raise self._missing(name, role, headers, free, sample)
        better = better_headers(picked, free, sample) if "lyrics" in self.required else {}
        return picked if better.keys() & self.columns.keys() else picked | better

    def _missing(self, name: str, role: str, headers: Sequence[str], free: list[str], sample: Sample) -> LnsdbError:
        wanted = f"column {quoted_names([self.columns[role]])}" if self.columns.get(role) else f"{role} column"
        named = [header for header in free if role[:5] in header.lower()]
        likely = (role == "lyrics" and wordiest(free, sample)) or [*named, *free[-1:], "HEADER"][0]
        advice = Message("Name it with ", Parameter("columns", {role: likely}), ".")
        if "columns" not in self.offers:
            advice = Message(f"Give it the header {quoted_names([self.header_for(role)])}.")
        if any("\n" in header for header in headers):
            advice = Message("If that row is a record, add a row of headers above it.")
        reason = f"no {wanted} among {quoted_names(headers)}" if headers else f"no {wanted}"
        if role in self.required:
            return NotSongs(name, reason, advice)
        return LnsdbError(f"{name}: {reason}. ", advice)

    def find_header(self, rows: Sequence[Sequence[str | None]]) -> tuple[int, list[str]]:
        """The index of the first record among a sheet's leading rows, and the headers above it."""
        filled = {
            index: cells
            for index, row in enumerate(rows[:HEADER_SEARCH_ROWS])
            if (cells := [cell for cell in row if cell and cell.strip()])
        }
        if not filled:
            return len(rows), []
        widths = [len(cells) for cells in filled.values()]
        usual_width = max(widths, key=lambda width: (widths.count(width), width))

        def merit(order: int, index: int) -> int:
            # Under rows as wide as itself, "Band, Song" is a record.
            if all(len(filled.get(index - up, ())) >= len(filled[index]) > 1 for up in (1, 2)):
                return 0
            # A lone "Lyrics" over wider rows is a title; far down a list, "Band" is an entry.
            lone = len(filled[index]) == 1 and rows[index][0]
            return 0 if lone and (usual_width > 1 or order > 2) else len(self.ranks(filled[index]))

        merits = {index: merit(order, index) for order, index in enumerate(filled)}
        index = max(merits, key=merits.__getitem__)
        if not merits[index]:
            if max(widths) == 1 and len(self.required) == 1 and self.required[0] != "lyrics":
                return 0, [self.header_for(self.required[0])]  # A bare list has no header.
            index = next(index for index, cells in filled.items() if len(cells) >= usual_width)
        return index + 1, distinct(rows[index])
