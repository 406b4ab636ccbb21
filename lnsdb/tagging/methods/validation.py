"""Cross-validation over the paper's four sources (Choi et al. 2016, "Classification Setup")."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from lnsdb.array_types import Floats, Indices
from lnsdb.tagging.methods.calibration import is_exclusive, probabilities
from lnsdb.tagging.methods.features import Documents, Labels, Scaling, concatenate, learn_weighting
from lnsdb.tagging.methods.folds import deal_folds
from lnsdb.tagging.methods.fusion import learn_fusion
from lnsdb.tagging.methods.learning import Logits, Source, Training

INNER_FOLDS = 10


# Gives logits for each of a method's classifiers.
Classify = Callable[[Training, Documents], dict[str, Logits]]


class Run(NamedTuple):
    classifier: str
    source: str


def cross_validate(
    sources: Mapping[str, Source],
    labels: Labels,
    groups: Indices,
    folds: Indices,
    *,
    classify: Classify,
    scaling: Scaling,
    rng: np.random.Generator,
    fold_done: Callable[[], None] = lambda: None,
) -> dict[Run, Floats]:
    """Each song's probabilities, from models that never saw its fold.

    Given both "lyrics" and "interpretations", it adds "concatenation" and "late_fusion".
    """
    exclusive = is_exclusive(labels)
    results: dict[Run, Floats] = defaultdict(lambda: np.zeros(labels.shape))
    for fold in np.unique(folds):
        train, test = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
        inner_folds = deal_folds(labels[train], groups[train], INNER_FOLDS, rng)
        weighted = {
            name: source.weighted(learn_weighting(source.songs.terms[train], scaling))
            for name, source in sources.items()
        }
        if len(sources) > 1:
            weighted["concatenation"] = Source(*map(concatenate, zip(*weighted.values(), strict=True)))
        logits = {
            name: classify(
                Training(songs.take(train), descriptions, labels[train], inner_folds, exclusive),
                songs.take(test),
            )
            for name, (songs, descriptions) in weighted.items()
        }
        for source, by_classifier in logits.items():
            for classifier, (_, tested) in by_classifier.items():
                results[Run(classifier, source)][test] = probabilities(tested, exclusive=exclusive)
        for classifier in logits.get("concatenation", ()):
            pair = "lyrics", "interpretations"
            held_out = (probabilities(logits[each][classifier].held_out, exclusive=exclusive) for each in pair)
            fusion = learn_fusion(*held_out, labels=labels[train], exclusive=exclusive)
            both = (results[Run(classifier, each)][test] for each in pair)
            results[Run(classifier, "late_fusion")][test] = fusion.apply(*both, exclusive=exclusive)
        fold_done()
    return dict(results)
