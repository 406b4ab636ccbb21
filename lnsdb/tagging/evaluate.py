"""Measure how well a method finds the labelled subjects."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from itertools import count
from typing import Any

import numpy as np

from lnsdb import defaults
from lnsdb.arguments import chosen
from lnsdb.errors import LnsdbError
from lnsdb.messages import Message, Parameter, Verb
from lnsdb.progress import Progress, silent
from lnsdb.store import Rows, Store
from lnsdb.tagging import results
from lnsdb.tagging.default_subjects import default_subjects
from lnsdb.tagging.descriptions import description_vectors
from lnsdb.tagging.documents import DocumentReader
from lnsdb.tagging.labelled import Labelled, Merges, described_subjects, labelled_songs, merged, narrow
from lnsdb.tagging.methods import paper, ridge
from lnsdb.tagging.methods.calibration import is_exclusive
from lnsdb.tagging.methods.features import Scaling, learn_weighting
from lnsdb.tagging.methods.folds import deal_folds, join_groups
from lnsdb.tagging.methods.learning import Source
from lnsdb.tagging.methods.top_terms import TopTerm, marking_terms, weightiest_terms
from lnsdb.tagging.methods.validation import Classify, Run, cross_validate
from lnsdb.tagging.recipe import Models, Recipe, default_method
from lnsdb.tagging.results import SOURCES, Repeat, Row
from lnsdb.tagging.train import fit_source

CLASSIFIERS = {"fast": ("ridge",), "best": ("ridge",), "paper": tuple(paper.GRIDS), "described": ("similarity",)}
INTERPRETATION_CAPS = (1, 2, 5, 10, 20, 30, 40, 50)


def evaluate_subjects(
    store: Store,
    *,
    method: str | None = None,
    classifiers: Sequence[str] | None = None,
    sources: Sequence[str] | None = None,
    subjects: Sequence[str] | None = None,
    merge: Merges = None,
    descriptions: Any = None,
    model: Models = None,
    titles: bool | None = None,
    keep_names: bool | None = None,
    ngrams: int | None = None,
    interpretations: int = defaults.INTERPRETATIONS,
    sweep_interpretations: bool = False,
    min_songs: int = defaults.MIN_SONGS,
    balance: int | None = None,
    folds: int = defaults.FOLDS,
    group_by_artist: bool = False,
    seed: int = defaults.SEED,
    repeats: int = defaults.REPEATS,
    progress: Progress = silent,
) -> Rows:
    """Cross-validate "fast", "best", "paper" or "described", and return a row for each classifier and source.

    The method is "fast", or "best" if a `model` is named. Every song has one of the subjects, as in the paper.
    `merge` makes several subjects one: ["sex+ex-lover"], or [["sex", "ex-lover"]].

    The folds depend on the songs and the seed alone, so methods meet the same ones. `repeats` averages
    over that many seeds from `seed` on. The details are stored; docs/subjects.md lists tables and options.
    """
    [method] = chosen("method", [method or default_method(model)], CLASSIFIERS)
    classifiers = chosen("classifiers", classifiers or CLASSIFIERS[method], CLASSIFIERS[method])
    if folds < 2 or repeats < 1:
        raise LnsdbError(Parameter("folds"), " must be 2 or more, and ", Parameter("repeats"), " 1 or more.")
    recipe = Recipe.of(method, model, titles, keep_names, ngrams, interpretations)
    notes: list[str] = []
    songs = merged(labelled_songs(store, recipe, subjects, notes), merge)
    songs, sources = _with_sources(songs, method, sources, sweep_interpretations, notes)
    songs = narrow(songs, method, min_songs=min_songs, balance=balance, seed=seed, notes=notes)
    if group_by_artist:
        songs = replace(songs, groups=join_groups(songs.groups, songs.artists))
    if method != "described" and (groups := len(np.unique(songs.groups))) < folds:
        kind = "artists" if group_by_artist else "distinct songs"
        raise LnsdbError(f"{folds} folds need as many {kind}, not {groups}. Lower ", Parameter("folds"), ".")

    described = described_subjects(songs, descriptions)
    recipe, encoder = recipe.with_encoder()
    reader = DocumentReader(store, recipe, encoder)
    terms: list[Row] = []
    sweeps: list[Row] = []
    if method == "described":
        chances = default_subjects().nearness.chances(reader.vectors(songs.song_ids), description_vectors(described))
        if is_exclusive(songs.labels):
            # Of independent subjects, given that a song has just one, each is as likely as its odds.
            odds = chances / (1 - chances)
            chances = odds / odds.sum(axis=1, keepdims=True)
        done = [Repeat(seed, np.zeros(len(chances), np.intp), {Run("similarity", "lyrics"): chances})]
    else:
        needed = sources if set(sources) <= set(SOURCES[:2]) else SOURCES[:2]
        read = {source: reader.read(songs.song_ids, source, described, progress) for source in needed}
        classify = partial(paper.classify, classifiers=classifiers) if method == "paper" else ridge.classify
        validation = _Validation(songs, classify, recipe.scaling, folds, range(seed, seed + repeats), progress)
        done = validation.run({source: texts for source, (texts, _) in read.items()}, "Validating")
        for source, (texts, vocabulary) in read.items():
            progress("Finding top terms", 0, None)
            terms += results.term_rows(songs.subjects, source, _top_terms(recipe, texts, vocabulary, songs, seed))
        for cap in _caps(songs) if sweep_interpretations else ():
            reader = DocumentReader(store, replace(recipe, interpretations=cap), encoder)
            texts, _ = reader.read(songs.song_ids, "interpretations", described, progress)
            capped = validation.run({"interpretations": texts}, f"Validating with {cap} interpretations")
            sweeps += results.cap_rows(songs, capped, cap)

    runs = [Run(classifier, source) for classifier in classifiers for source in sources]
    tables = {
        "accuracies": list(results.accuracy_rows(songs, done, runs)),
        "predictions": list(results.prediction_rows(songs, done, runs)),
        "tests": list(results.significance_rows(songs, done, runs)),
        "terms": terms,
        "sweeps": [*results.alpha_rows(songs, done, runs), *sweeps],
    }
    options = asdict(recipe) | {"subjects": songs.subjects, "descriptions": None if method == "paper" else described}
    options |= {"balance": balance, "folds": folds, "group_by_artist": group_by_artist, "merge": songs.parts}
    options |= {"seed": seed, "repeats": repeats}
    with store.writing() as connection:
        results.save_results(connection, method, songs, options, tables)
    return Rows(results.with_method(method, tables["accuracies"]), [*notes, *results.most_confused(songs, done, runs)])


@dataclass(frozen=True)
class _Validation:
    songs: Labelled
    classify: Classify
    scaling: Scaling
    folds: int
    seeds: range
    progress: Progress

    def run(self, sources: dict[str, Source], step: str) -> list[Repeat]:
        labels, groups = self.songs.labels, self.songs.groups
        folds_done = count()

        def report() -> None:
            self.progress(step, next(folds_done), self.folds * len(self.seeds))

        report()
        repeats = []
        for seed in self.seeds:
            rng = np.random.default_rng(seed)
            folds = deal_folds(labels, groups, self.folds, rng)
            scores = cross_validate(
                sources, labels, groups, folds, classify=self.classify, scaling=self.scaling, rng=rng, fold_done=report
            )
            repeats.append(Repeat(seed, folds, scores))
        return repeats


def _top_terms(recipe: Recipe, texts: Source, terms: list[str], songs: Labelled, seed: int) -> list[list[TopTerm]]:
    counts = texts.songs.terms
    if recipe.method != "paper":
        return marking_terms(counts, terms, songs.labels, songs.groups)
    fitted, _ = fit_source(recipe, texts, terms, songs, is_exclusive(songs.labels), seed)
    kept = counts[:, learn_weighting(counts, recipe.scaling).columns]
    return weightiest_terms(kept, fitted.terms, songs.labels, songs.groups, fitted.linear.term_weights)


def _with_sources(
    songs: Labelled, method: str, wanted: Sequence[str] | None, sweep: bool, notes: list[str]
) -> tuple[Labelled, list[str]]:
    """The sources to compare, and the songs that have them all, as a paired test needs."""
    if method == "described":
        if sweep:
            raise LnsdbError(
                "The described method uses no interpretations. Leave out ", Parameter("sweep_interpretations"), "."
            )
        return songs, chosen("sources", wanted or "lyrics", ["lyrics"])
    sources = chosen("sources", wanted or SOURCES, SOURCES)
    interpreted = np.flatnonzero(songs.interpretations)
    share = f"{len(interpreted):,} of the {len(songs.labels):,} labelled songs"
    if not wanted and not sweep and len(interpreted) < len(songs.labels) / 2:
        sources = ["lyrics"]
        if len(interpreted):
            notes.append(
                Message(f"Only {share} have an interpretation. To evaluate on those, use ", Parameter("sources"), ".")
            )
    if sources == ["lyrics"] and not sweep:
        return songs, sources
    if not len(interpreted):
        raise LnsdbError(
            "No labelled song has an interpretation. Add some with ", Verb("load_interpretations", "FILE"), "."
        )
    if len(interpreted) < len(songs.labels):
        advice = Message("For all, use ", Parameter("sources", "lyrics"), ".")
        notes.append(Message(f"Evaluated on the {share} that have an interpretation. ", advice))
    return songs.take(interpreted), sources


def _caps(songs: Labelled) -> list[int]:
    """The caps up to the first that leaves no interpretation out."""
    return list(INTERPRETATION_CAPS[: np.searchsorted(INTERPRETATION_CAPS, songs.interpretations.max()) + 1])
