"""What went in, how the scores were made, and what the terms mean."""

from collections.abc import Mapping
from functools import partial

from lnsdb import __version__
from lnsdb.compare import Analysis
from lnsdb.novelty import SHORTEST
from lnsdb.report.parts import Facts, Plot, Section
from lnsdb.report.plots.funnel import funnel_bars
from lnsdb.report.sections.draft import Draft
from lnsdb.report.sections.scores import score_plots
from lnsdb.report.terms import TERMS
from lnsdb.store import fetch, run, value
from lnsdb.wording import counted, percent

_KEPT = {
    "records": "Songs loaded",
    "scored": "Scored",
    "distinct_lyrics": "Without exact copies",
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


def method(draft: Draft, funnel: Mapping[str, int]) -> Section:
    plots = list(score_plots(draft)) if funnel["records"] and not draft.analysis.is_share else []
    parts: list[Plot | Facts] = [_funnel(funnel)] if funnel["records"] else []
    parts += [Facts("How the scores were made", _facts(draft.analysis)), Facts("Terms", TERMS)]
    if draft.left_out:
        parts.append(Facts("Left out of this report", draft.left_out))
    return Section(
        "Method",
        [*parts, *plots],
        introduction=f"A lyric is scored if 80% of its unique words are in the dictionary and {SHORTEST} or more have "
        "an IDF. Long lyrics reach rare words by chance, so LNS ranks a lyric's IDF trimean among random draws of the "
        "same length. The findings describe these songs, which need not stand for music as a whole.",
    )


def _funnel(funnel: Mapping[str, int]) -> Plot:
    kept = {name: funnel[stage] for stage, name in _KEPT.items()}
    dropped = {name: funnel[stage] for stage, name in _DROPPED.items() if funnel.get(stage)}
    return Plot(
        "funnel",
        "From songs to scores",
        key="Blue is what was kept at each step" + (", and orange what got no score." if dropped else "."),
        counts=f"Scored: {percent(funnel['scored'] / funnel['records'])} of {counted(funnel['records'], 'song')}.",
        alt=f"Bars of counts. {'; '.join(f'{name}: {count:,}' for name, count in (kept | dropped).items())}.",
        draw=partial(funnel_bars, kept, dropped),
    )


def _facts(analysis: Analysis) -> dict[str, str]:
    connection = analysis.connection
    loads = [_load(*row) for row in run(connection, "report/sources")]
    more = [f"and {len(loads) - _MOST_SOURCES:,} more"] if len(loads) > _MOST_SOURCES else []
    [(table, words, documents, _)] = run(connection, "novelty/frequencies")
    calibration = "None has been made for these frequencies"
    for row in fetch(connection, "novelty/calibrations").to_pylist():
        if row["active"]:
            calibration = (
                f"{row['name']}: {counted(row['draws'], 'draw')} at each length from "
                f"{counted(row['lyrics'], 'lyric')}, seed {row['seed']}, corpus {row['corpus_sha256'][:12]}. "
                f"It rests on {row['rests_on']}"
            )
    rules = value(connection, "select rules_version from cleaning_rules")
    return {
        "Lyrics": ", ".join(loads[:_MOST_SOURCES] + more) or "None loaded",
        "Frequencies": f"{table}: {counted(words, 'word')} in {counted(documents, 'document')}",
        "Calibration": calibration,
        "Measure": analysis.heading,
        "Software": f"lnsdb {__version__}, cleaning rules {rules}",
    }


def _load(file: str | None, files: int, records: int) -> str:
    source = file if files == 1 else counted(files, "file") if files else "no file"
    return f"{source} ({counted(records, 'record')})"
