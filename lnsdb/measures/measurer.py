"""The measures of cleaned texts and of bags, by a database's frequencies and settings."""

from dataclasses import dataclass
from itertools import count

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

from lnsdb import defaults
from lnsdb.errors import LnsdbError
from lnsdb.messages import Parameter
from lnsdb.text import Bags, WordOrder

_LARGEST_SETTING = 2**31 - 1
# Sums of its multiples are exact for the longest lyric, so the order of a bag's words does not show in them.
_ZIPF_STEP = 2.0**-31


@dataclass(frozen=True)
class Settings:
    mtld_threshold: float = defaults.MTLD_THRESHOLD
    mattr_window: int = defaults.MATTR_WINDOW
    hdd_draws: int = defaults.HDD_DRAWS
    coverage: float | None = None
    artist_words: int = defaults.ARTIST_WORDS

    def __post_init__(self) -> None:
        if not 0 < self.mtld_threshold < 1:
            raise LnsdbError(
                Parameter("mtld_threshold", self.mtld_threshold), ": give a ratio between 0 and 1, such as 0.72."
            )
        for name in ("mattr_window", "hdd_draws", "artist_words"):
            require_words(name, getattr(self, name))


def require_words(parameter: str, words: int) -> None:
    if not 1 <= words <= _LARGEST_SETTING or words % 1:
        raise LnsdbError(Parameter(parameter, words), f": give a whole number from 1 to {_LARGEST_SETTING:,}.")


class Measurer:
    """Measures by a database's frequencies, and by these settings or else its own.

    The methods take the rank of each word id: its value in `ranks`, or 0.
    """

    def __init__(self, connection: DuckDBPyConnection, settings: Settings | None = None) -> None:
        stored = connection.sql("from measure_settings").to_arrow_table().to_pylist()
        self._settings = settings or Settings(**stored[0] if stored else {})
        ranking = connection.sql("select word, zipf from word_ranks order by rank").to_arrow_table()
        self.ranks: dict[str, int] = dict(zip(ranking["word"].to_pylist(), count(1)))
        self._zipfs = np.append(np.nan, np.rint(ranking["zipf"].to_numpy() / _ZIPF_STEP) * _ZIPF_STEP)

    def of_texts(self, order: WordOrder, bags: Bags, ranks: NDArray[np.int32]) -> pa.Table:
        tables = self.of_order(order), self.of_bags(bags, ranks)
        return pa.table({name: table[name] for table in tables for name in table.column_names})

    def of_order(self, order: WordOrder) -> pa.Table:
        from lnsdb.measures.diversity import ordered_measures

        threshold, window = self._settings.mtld_threshold, self._settings.mattr_window
        return _with_nulls(ordered_measures(order, mtld_threshold=threshold, mattr_window=window))

    def of_bags(self, bags: Bags, ranks: NDArray[np.int32]) -> pa.Table:
        from lnsdb.measures.diversity import bag_measures

        settings, coverages = self._settings, {"vocabulary_95": 95.0, "vocabulary_98": 98.0}
        if settings.coverage:
            coverages["vocabulary_custom"] = settings.coverage
        ranked = bags.renumbered(ranks)
        return _with_nulls(bag_measures(ranked, self._zipfs, hdd_draws=settings.hdd_draws, coverages=coverages))


def _with_nulls(measures: dict[str, NDArray[np.float64]]) -> pa.Table:
    return pa.table({name: pa.array(values, mask=np.isnan(values)) for name, values in measures.items()})
