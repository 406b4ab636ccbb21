"""What the forms offer."""

from dataclasses import dataclass

from lnsdb.audience import LEVELS
from lnsdb.catalogue import all_charts
from lnsdb.store import run
from lnsdb.web.reader import Reader, remembered

_MOST_SUGGESTED = 500
_MEASURES = ("lns", "unique_words", "words", "mtld", "mattr", "hdd", "compressibility", "repeated_lines", "mean_zipf")


@dataclass(frozen=True)
class Choices:
    """`artists` and `genres` are the largest, largest first."""

    artists: list[str]
    genres: list[str]
    subjects: list[str]
    decades: list[str]
    charts: list[str]
    has_audio: bool
    levels: tuple[str, ...] = LEVELS
    measures: tuple[str, ...] = _MEASURES


@remembered
def choices(reader: Reader) -> Choices:
    with reader.reading() as connection:
        [(*names, has_audio)] = run(connection, "web/choices", most=_MOST_SUGGESTED)
        artists, genres, subjects, decades = (each or [] for each in names)
        return Choices(artists, genres, subjects, decades, [chart.name for chart in all_charts(connection)], has_audio)
