"""Phrases that the readings of trends, comparisons and correlations share."""

from collections.abc import Callable

import pyarrow as pa
import pyarrow.compute as pc

from lnsdb.compare.regression import Slope
from lnsdb.wording import capitalised, counted


def artists_in(items: pa.Table) -> int:
    return pc.count_distinct(items["artist"]).as_py()


def lyrics_by(lyrics: int, artists: int) -> str:
    return counted(lyrics, "lyric") + (f" by {counted(artists, 'artist')}" if artists else "")


def interval(low: float | None, high: float | None, written: Callable[[float], str]) -> str:
    return "no interval" if low is None or high is None else f"95% interval {written(low)} to {written(high)}"


def among(where: str | None, sentence: str) -> str:
    """The sentence, which starts in lower case, held to the songs that it tells of."""
    if where:
        sentence = f"among songs where {' '.join(where.split())}, {sentence}"
    return capitalised(sentence)


def doubt_about(line: Slope, cluster: str = "artist") -> str:
    """A sentence on what the slope rests on, if that is little."""
    if line.has_few_clusters:
        return f"It rests on {counted(len(line.weights), cluster)}, too few to tell it from chance."
    if not line.is_trustworthy:
        return f"One {cluster} decides most of it."
    return f"A few {cluster}s decide most of it, so the interval is wide." if line.is_rough else ""


def unnamed_note(*groups: pa.Table) -> list[str]:
    if not (unnamed := sum(items["artist"].null_count for items in groups)):
        return []
    return [f"Lyrics without an artist: {unnamed:,}. Each counts as another's, so the intervals may be too narrow."]
