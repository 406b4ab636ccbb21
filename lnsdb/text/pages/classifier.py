"""Two logistic regressions that tell prose, lists and notices from songs. data/pages/fit.py fits them.

The first reads a text's bag of words, and clears most songs. The second weighs that opinion with closer features.
"""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import repeat

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lnsdb.text.bags import Bags
from lnsdb.text.cleaner import Cleaned
from lnsdb.text.language import Language
from lnsdb.text.pages.features import TELLING_TITLES, CloseLook, Features, bag_features, has_phrase
from lnsdb.text.word_values import WordValues

# A text with fewer distinct words says too little to be judged.
FEWEST_WORDS = 10
_MOST_REASONS = 3
# In log odds.
_LEAST_PULL = 1
_WORDS_QUOTED = 5


@dataclass(frozen=True)
class Regression:
    """A text is a page if its log odds pass the threshold."""

    intercept: float
    threshold: float
    coefficients: Mapping[str, float]

    def log_odds(self, features: Features) -> NDArray[np.floating]:
        return np.asarray(sum(weight * features[name] for name, weight in self.coefficients.items()) + self.intercept)


@dataclass(frozen=True)
class PageModel:
    word_weights: Mapping[str, int]
    first: Regression
    second: Regression
    # Each feature's mean among songs, and what it says of a text that is far from that.
    usual: Mapping[str, float]
    reasons: Mapping[str, str]


@cache
def page_model(language: Language) -> PageModel:
    folder = language.rules / "pages"
    cells = (folder / "words.tsv").read_text("utf-8").split()
    model, reasons = (tomllib.loads((folder / f"{name}.toml").read_text("utf-8")) for name in ("model", "reasons"))
    weights = dict(zip(cells[2::2], map(int, cells[3::2]), strict=True))
    return PageModel(weights, Regression(**model["first"]), Regression(**model["second"]), model["usual"], reasons)


class PageClassifier:
    """Judges texts whose word ids index `words`, from any number of threads."""

    def __init__(self, language: Language, words: Sequence[str]) -> None:
        self._language, self._words, self._model = language, words, page_model(language)
        # Through `self`, the lambda would close a cycle, which keeps millions of words alive after they are forgotten.
        weight_of = self._model.word_weights.get
        self._weights = WordValues(words, lambda new: map(weight_of, new, repeat(0)))
        self._close_look = CloseLook(language, words)

    def doubtful(self, bags: Bags, titles: pa.Array) -> NDArray[np.bool_]:
        """The texts that deserve `margins`. The others are songs."""
        first = self._model.first
        is_doubted = first.log_odds(self._bag_features(bags)) > first.threshold
        return (bags.sizes >= FEWEST_WORDS) & (is_doubted | has_phrase(self._language, titles, *TELLING_TITLES))

    def margins(self, cleaned: Cleaned, bags: Bags, texts: pa.Array, titles: pa.Array) -> NDArray[np.floating]:
        """How far each doubtful text's log odds are above the threshold. A page's margin is positive."""
        features = self._bag_features(bags) | self._close_look.features(cleaned, texts, titles)
        return self._model.second.log_odds(features) - self._model.second.threshold

    def reasons(self, cleaned: Cleaned, bags: Bags, text: pa.Array, title: pa.Array) -> list[str]:
        """What sets one page furthest from a usual song."""
        model = self._model
        features = self._bag_features(bags) | self._close_look.features(cleaned, text, title)
        pulls = {
            name: model.second.coefficients[name] * (features[name][0] - model.usual[name]) for name in model.reasons
        }
        first, *others = sorted(pulls, key=lambda name: -pulls[name])[:_MOST_REASONS]
        strongest = [first, *(name for name in others if pulls[name] >= _LEAST_PULL)]
        words = [self._words[word_id] for word_id in bags.word_ids]
        words.sort(key=lambda word: (-model.word_weights.get(word, 0), word))
        quoted = ", ".join(f'"{word}"' for word in words[:_WORDS_QUOTED] if model.word_weights.get(word, 0) > 0)
        return [model.reasons[name].format(words=quoted) for name in strongest]

    def _bag_features(self, bags: Bags) -> Features:
        return bag_features(bags, self._weights[bags.word_ids])
