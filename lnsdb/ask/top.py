"""Rankings of songs, artists, albums, genres, years and subjects."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Unpack

import pyarrow as pa
from duckdb import DuckDBPyConnection

from lnsdb import defaults
from lnsdb.arguments import row_limit
from lnsdb.ask.filters import ANY_LNS, Selection, SongFilters, left_out_notes, lns_range, select_songs
from lnsdb.ask.rankings import VOCABULARY, Page, Question, rank_groups, rank_songs
from lnsdb.catalogue import find_subjects, private_genres, why_no_scores
from lnsdb.errors import LnsdbError
from lnsdb.measures import is_share, measure_label, require_words, sample_words, song_values
from lnsdb.messages import Message, Parameter
from lnsdb.query import CHART_YEARS_NOTE, NO_CHART_YEARS, chart_years
from lnsdb.store import Rows, Store, fetch, value
from lnsdb.wording import counted

_APPLIES_TO = {
    "min_lyrics": tuple(defaults.FEWEST_LYRICS),
    "seed": ("artists", "albums"),
    "by_year": ("albums", "years"),
}
_ORDERS = {"songs": "number of songs", "subject_score": "how sure the subject is"}


@dataclass(frozen=True, repr=False)
class Ranking(Rows):
    """Some of the `total` rows that rank `what` by the column `measure`. The `reading` says by what rule.

    No figure or report may name the `private_genres`.
    """

    what: str = "songs"
    measure: str = "lns"
    total: int = 0
    lowest: bool = False
    by_year: bool = False
    filters: Mapping[str, Any] = field(default_factory=dict)
    private_genres: frozenset[str] = frozenset()


def top(
    store: Store,
    what: str,
    *,
    measure: str | None = None,
    limit: int | None = defaults.TOP_ROWS,
    offset: int = 0,
    lowest: bool = False,
    by_year: bool = False,
    min_lyrics: int | None = None,
    artist_words: int | None = None,
    seed: int | None = None,
    **filters: Unpack[SongFilters],
) -> Ranking:
    """Rank "songs", "artists", "albums", "genres", "years" or "subjects", highest first unless `lowest`.

    They go by LNS, or by a `measure` such as "mtld", or "subject:war" for the share of songs about war.
    Artists also go by "vocabulary", in samples of `artist_words`.
    Without a measure, subjects go by their number of songs, and the songs of a `subject` come surest first.
    Artists and albums get a 95% interval, drawn with `seed`. `by_year` lists albums or years in order of time.
    A `limit` of None gives every row, and `offset` passes over the first.

    Only the songs that pass the filters count: `artist`, `genre` and `subject` (one, or any of several), `year` (1994,
    "1990s" or (1990, 1999)), the SQL condition `where`, and `coverage`: the percentage of their words, 95 by default,
    that must be among the `commonest` N or in `word_list`. With `inflections`, "walk" in that list covers "walked".
    `level` is a CEFR level, such as "B1" for that or easier. A pick for a class, by `level` or by known words, leaves
    out explicit songs unless `allow_explicit`; `clean` leaves them out of any ranking.
    `min_lns` and `max_lns` are asked of each row's own score.
    """
    if what != "songs" and what not in defaults.FEWEST_LYRICS:
        raise LnsdbError(f"Cannot rank {what!r}. Choose from songs, {', '.join(defaults.FEWEST_LYRICS)}.")
    _require_applicable(what, min_lyrics=min_lyrics, seed=seed, by_year=by_year or None)
    by_vocabulary = _asks_for_vocabulary(what, measure, artist_words)
    if what == "songs" and measure and is_share(measure):
        advice = "Choose its songs with ", Parameter("subject", measure.partition(":")[2]), "."
        raise LnsdbError(Parameter("measure", measure), " is a share of a group's songs. ", *advice)
    for name, number in {"offset": offset, "seed": seed or 0}.items():
        if number < 0:
            raise LnsdbError(Parameter(name, number), ": give a whole number of 0 or more.")
    page = Page(min(offset, 2**31), row_limit(limit), lowest, by_year)
    scores = lns_range(filters)
    # A word list may be an iterator, or name a private file.
    asked = {**filters, "word_list": filters.get("word_list") is not None}
    filters["min_lns"], filters["max_lns"] = ANY_LNS

    with store.reading() as connection:
        selection = select_songs(connection, filters)
        values: pa.Table | None = None
        if by_vocabulary:
            name = VOCABULARY
        elif measure is None:
            is_about = what == "songs" and not lowest and "subject_score" in selection.columns
            name = "songs" if what == "subjects" else "subject_score" if is_about else "lns"
        elif (name := measure.lower()) != "lns":
            name, values = song_values(connection, measure, also_offer=[VOCABULARY] if what == "artists" else [])
        question = Question(
            what,
            name,
            values,
            selection,
            scores,
            min_lyrics=0 if what == "songs" else fewest_lyrics(what, min_lyrics),
            words=(artist_words or sample_words(connection)) if by_vocabulary else 0,
            seed=seed or 0,
            chart_years=chart_years(connection, filters.get("where")) if what == "years" else NO_CHART_YEARS,
            where=filters.get("where"),
        )
        rows, total, too_small = (rank_songs if what == "songs" else rank_groups)(connection, question, page)
        notes = left_out_notes(_explicit_songs(connection, question, total), filters)
        private = private_genres(connection) if what == "genres" else frozenset()
        if not total:
            return Ranking(rows, [_why_none(connection, question), *notes], None, what, name, private_genres=private)
        notes += [] if what == "songs" else _blank_notes(connection, filters)
        notes += [CHART_YEARS_NOTE] if len(question.chart_years) else []
        return Ranking(
            rows, notes, _rule(question, total, too_small, lowest), what, name, total, lowest, by_year, asked, private
        )


def fewest_lyrics(what: str, min_lyrics: int | None = None) -> int:
    """The size from which a group is ranked."""
    return defaults.FEWEST_LYRICS[what] if min_lyrics is None else min(min_lyrics, 2**31)


def _explicit_songs(connection: DuckDBPyConnection, question: Question, total: int) -> int:
    """How many more songs would be ranked with the explicit ones, or would count towards their groups."""
    songs, with_explicit = question.selection.songs, question.selection.with_explicit
    if songs is None or with_explicit is None:
        return 0
    no_rows = Page(0, 0, lowest=False, by_year=False)
    if question.what != "songs":
        question = replace(question, measure="lns", scores=ANY_LNS)
        total = rank_songs(connection, question, no_rows).total
    return rank_songs(connection, replace(question, selection=Selection(with_explicit)), no_rows).total - total


def _require_applicable(what: str, **options: object) -> None:
    for name, given in options.items():
        if given is not None and what not in _APPLIES_TO[name]:
            kinds = ", ".join(_APPLIES_TO[name])
            raise LnsdbError(Parameter(name), f" applies to {kinds}, not to {what}. Leave it out.")


def _asks_for_vocabulary(what: str, measure: str | None, artist_words: int | None) -> bool:
    is_asked = measure is not None and measure.lower() == VOCABULARY
    if is_asked and what != "artists":
        advice = Parameter("measure", "unique_words"), " counts each song's."
        raise LnsdbError(Parameter("measure", VOCABULARY), f" applies to artists, not to {what}. ", *advice)
    if artist_words is not None:
        if not is_asked:
            raise LnsdbError(Parameter("artist_words"), " applies to ", Parameter("measure", VOCABULARY), " only.")
        require_words("artist_words", artist_words)
    return is_asked


def _rule(question: Question, total: int, too_small: int, lowest: bool) -> str:
    noun, measure = question.what.removesuffix("s"), question.measure
    ranked = f"{counted(total, noun)} ranked by {_ORDERS.get(measure) or measure_label(measure)}"
    ranked += ", lowest first" if lowest else ""
    filtered = "" if question.selection.songs is None else "Only songs that pass the filters count. "
    if noun == "song":
        return f"{ranked}. {filtered}Copies, covers and remixes of a song show once."
    least = f"{question.min_lyrics:,} or more lyrics" + (" that nobody else recorded" if noun == "artist" else "")
    if measure == VOCABULARY:
        ranked += f": the distinct words in a sample of {question.words:,}"
        least = f"that many words, in {least}, with copies and remixes counted once"
    sentences = [
        f"{ranked}.",
        filtered.strip(),
        f"Each has {least}." if too_small or question.min_lyrics > 1 else "",
        f"That leaves out {counted(too_small, noun)} with fewer." if too_small else "",
    ]
    return " ".join(filter(None, sentences))


def _blank_notes(connection: DuckDBPyConnection, filters: SongFilters) -> list[str]:
    """A group may be missing only because its songs were loaded without what was filtered by."""
    if not (names := [name for name in ("genre", "year") if filters.get(name)]):
        return []
    [blanks] = fetch(connection, "ask/top/blanks").to_pylist()
    return [
        f"Songs without a {name} do not count: {blanks[name]:,} of {blanks['songs']:,}."
        for name in names
        if blanks[name]
    ]


def _why_none(connection: DuckDBPyConnection, question: Question) -> str:
    what, measure, songs = question.what, question.measure, question.selection.songs
    if reason := why_no_scores(connection):
        return reason
    if what == "subjects":
        # Listing the subjects checks every song's tags, so only where there may be none.
        if not value(connection, "select exists (from current_tags where len(subjects) > 0)"):
            find_subjects(connection, [])
    elif what != "songs" and not value(connection, f"select count({what[:-1]}) from named_songs"):
        advice = "Load them again with ", Parameter("columns", {what[:-1]: "HEADER"}), "."
        return Message(f"The songs have no {what}. ", *advice)
    if question.values is not None and question.values["value"].null_count == len(question.values):
        return f"No song has a value of {measure_label(measure)}: they are too short, or it was not measured."
    if what == "songs" or (songs is not None and not len(songs)):
        return "No song passes these filters. Loosen one."
    passing = " that pass these filters" if songs is not None or question.scores != ANY_LNS else ""
    lyrics = f"{question.min_lyrics} or more scored lyrics"
    if measure == VOCABULARY:
        lower = "Lower ", Parameter("artist_words"), " or ", Parameter("min_lyrics"), "."
        return Message(f"No artists{passing} have {question.words:,} words, in {lyrics}. ", *lower)
    return Message(f"No {what}{passing} have {lyrics}. Lower ", Parameter("min_lyrics"), ".")
