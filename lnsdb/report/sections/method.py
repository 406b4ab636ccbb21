"""What went in, and how the scores were made."""

from collections.abc import Mapping

from lnsdb import __version__
from lnsdb.compare import Analysis
from lnsdb.novelty import SHORTEST
from lnsdb.report.page import Facts, Plot, Section
from lnsdb.report.plots.groups import funnel_bars
from lnsdb.store import fetch, run, value
from lnsdb.wording import counted, percent

_KEPT = {
    "records": "Records loaded",
    "scored": "Scored",
    "distinct_lyrics": "Distinct lyrics",
    "lyric_families": "Without near copies",
}
_DROPPED = {
    "excluded": "Excluded",
    "empty": "Empty",
    "not_a_lyric": "Not a lyric",
    "not_english": "Not English",
    "too_short": "Too short",
    "uncalibrated": "Uncalibrated",
}
_MOST_SOURCES = 8


def method(analysis: Analysis, funnel: Mapping[str, int]) -> Section:
    parts: list[Plot | Facts] = [Facts("How the scores were made", _facts(analysis))]
    if funnel["records"]:
        figure = funnel_bars(
            {name: funnel[stage] for stage, name in _KEPT.items()},
            {name: funnel[stage] for stage, name in _DROPPED.items() if funnel.get(stage)},
        )
        reading = f"{percent(funnel['scored'] / funnel['records'])} of the records loaded have a score."
        parts.insert(0, Plot("funnel", "The funnel", reading, figure))
    return Section(
        "Method",
        f"A lyric is scored if 80% of its unique words are in the dictionary and {SHORTEST} or more have an IDF. "
        "Near-identical lyrics count once in every group.",
        parts,
    )


def _facts(analysis: Analysis) -> dict[str, str]:
    connection = analysis.connection
    loads = [
        f"{file if files == 1 else f'{files:,} files'} ({counted(records, 'record')})"
        for file, files, records in run(connection, "report/sources")
    ]
    more = [f"and {len(loads) - _MOST_SOURCES:,} more"] if len(loads) > _MOST_SOURCES else []
    [(table, words, documents, _)] = run(connection, "novelty/frequencies")
    calibration = "None has been made for these frequencies"
    for row in fetch(connection, "novelty/calibrations").to_pylist():
        if row["active"]:
            calibration = (
                f"{row['name']}: {row['draws']:,} draws at each length from {row['lyrics']:,} lyrics, "
                f"seed {row['seed']}, corpus {row['corpus_sha256'][:12]}. It rests on {row['rests_on']}"
            )
    rules = value(connection, "select rules_version from cleaning_rules")
    return {
        "Lyrics": ", ".join(loads[:_MOST_SOURCES] + more) or "None loaded",
        "Frequencies": f"{table}: {words:,} words in {documents:,} documents",
        "Calibration": calibration,
        "Measure": analysis.heading,
        "Software": f"lnsdb {__version__}, cleaning rules {rules}",
    }
