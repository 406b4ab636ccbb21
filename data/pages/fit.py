"""Fit the page classifier: python data/pages/fit.py DATA_FOLDER [--check]"""

import argparse
import calendar
import csv
import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import compress
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from lnsdb.catalogue import artist_key, title_key
from lnsdb.text import ENGLISH, Bags, Cleaner
from lnsdb.text.pages.classifier import FEWEST_WORDS, PageModel, Regression
from lnsdb.text.pages.features import TELLING_TITLES, WEIGHT_UNIT, CloseLook, bag_features

HERE = Path(__file__).parent
MODEL = ENGLISH.rules / "pages"
CORPORA = ("catalogues", "hits_and_rap")
# Rows that nobody read count as songs: the doubtful ones were read.
UNREAD_ROWS = 20_000
# Some people type a stop or a comma after every line, and this share of those rows is given them.
SONGS_PUNCTUATED = 0.15
# This share is also fitted as a single verse, and with a stop for each line break, as some scrapers leave it.
SONGS_RESHAPED = 0.1
# This share gets the title of a page or a list, as a few songs have.
SONGS_RETITLED = 0.03
# A word gets a weight if a notice or this many texts have it, and keeps it if it is this large.
FEWEST_TEXTS, LEAST_WEIGHT = 30, 25
# scikit-learn's C for the first regression.
WORDS_STRENGTH = 6
# The first look lets this share of the songs through to the second.
SONGS_DOUBTED = 0.04
# Log odds. Losing a song is worse than keeping a page.
THRESHOLD = 0.4
LEAST_PROSE = 0.9


class Example(NamedTuple):
    """The forms of one text share an `origin`, and so a fold."""

    origin: str
    text: str
    title: str | None
    is_page: bool
    weight: float
    form: str = "as found"


def flattened(text: str, *, bare: bool) -> str:
    """As scrapers leave it: one lower-case line, perhaps without punctuation."""
    return " ".join((re.sub(r"[^\w\s']", " ", text) if bare else text).lower().split())


def forms(origin: str, text: str, title: str | None, is_page: bool, weight: float) -> Iterator[Example]:
    yield Example(origin, text, title, is_page, weight / 2)
    yield Example(origin, flattened(text, bare=False), title, is_page, weight / 4, "one line")
    yield Example(origin, flattened(text, bare=True), None, is_page, weight / 4, "one line, no marks or title")


def corpus_examples(folder: Path, rng: np.random.Generator) -> Iterator[Example]:
    with (HERE / "examples.csv").open(encoding="utf-8") as file:
        labels = {f"{row['file']} {row['row']}": row["label"] for row in csv.DictReader(file)}
    held_out = set(map(artist_key, (HERE / "held_out.txt").read_text("utf-8").splitlines()))
    test_songs = pq.read_table(folder / "subjects" / "songfacts" / "songs.parquet").to_pylist()
    test_names = {(artist_key(song["artist"] or ""), title_key(song["title"] or "")) for song in test_songs}
    unread, key_of = [], cache(artist_key)
    for name in CORPORA:
        for number, row in enumerate(pq.read_table(folder / "lyrics" / f"{name}.parquet").to_pylist()):
            origin, artist = f"{name} {number}", key_of(row["artist"] or "")
            if not row["lyrics"] or artist in held_out or (artist, title_key(row["title"] or "")) in test_names:
                continue
            if labels.get(origin) in ("page", "song"):
                yield from forms(f"labelled {origin}", row["lyrics"], row["title"], labels[origin] == "page", 2)
            elif origin not in labels and row["artist"]:
                unread.append((f"unread {origin}", row["lyrics"], row["title"]))
    for number in rng.choice(len(unread), UNREAD_ROWS, replace=False):
        origin, text, title = unread[number]
        if rng.random() < SONGS_PUNCTUATED:
            text = re.sub(r"(?<=\w)[ ,]*$", lambda _: rng.choice([".", ","]), text, flags=re.MULTILINE)
        if rng.random() < SONGS_RETITLED:
            title = rng.choice(["The Interview", "Open Letter", "Speech", "Set List"])
        yield list(forms(origin, text, title, False, 1))[rng.choice([0, 0, 1, 2])]._replace(weight=2)
        if len(lines := [line for line in text.splitlines() if line.strip()]) >= 8 and rng.random() < SONGS_RESHAPED:
            verse = lines[: rng.integers(4, 13)]
            yield Example(origin, "\n".join(verse), title, False, 2, "a verse")
            yield Example(origin, ". ".join(verse), title, False, 0.5, "a verse with stops")
            yield Example(origin, ". ".join(lines), title, False, 2, "stops for line breaks")
    yield from invented_lists([title for _, _, title in unread if title], rng)


def invented_lists(titles: list[str], rng: np.random.Generator) -> Iterator[Example]:
    """The corpus has few lists that the cleaning rules miss, and fewer still that were flattened."""
    places = (HERE / "places.txt").read_text("utf-8").splitlines()
    venues = ["Arena", "Stadium", "Theatre", "Center", "Hall", "Festival", "Park", "Amphitheater", "Ballroom"]
    notes = ["", "", "", "", " (Live)", " (Remix)", " (Bonus Track)", " (Demo)", " (Interlude)", " (Acoustic)"]
    for number in range(150):
        drawn = rng.choice(len(titles), rng.integers(8, 30))
        tracks = [f"{place}. {titles[i]}{rng.choice(notes)}" for place, i in enumerate(drawn, 1)]
        title = rng.choice([None, titles[drawn[0]], f"{titles[drawn[0]]} [Tracklist]", "Setlist"])
        yield from forms(f"list {number}", "\n".join(tracks), title, True, 1)
        # Without its numbers, only its title tells a list of titles from a lyric.
        yield Example(f"list {number}", "\n".join(titles[i] for i in drawn), "Setlist", True, 0.5)
    for number in range(150, 220):
        months = [calendar.month_name, calendar.month_abbr][number % 2]
        dates = [
            f"{months[1 + day // 28]} {1 + day % 28} - {rng.choice(places)} - {rng.choice(venues)}"
            for day in np.sort(rng.choice(336, rng.integers(4, 25)))
        ]
        yield from forms(f"list {number}", "\n".join(dates), rng.choice([None, "World Tour", "Tour Dates"]), True, 2)


def other_examples(folder: Path, rng: np.random.Generator) -> Iterator[Example]:
    for number, text in enumerate(pq.read_table(folder / "audience" / "graded_texts.parquet")["text"].to_pylist()):
        excerpt = text[: text.find(" ", rng.integers(400, 3000))]
        yield from forms(f"graded {number}", excerpt, None, True, 0.5)
    for number, text in enumerate((HERE / "notices.txt").read_text("utf-8").splitlines()):
        yield from forms(f"notice {number}", text, None, True, 10)
    # Words in no order, as when a bag is written out, are no sign of a page.
    words = sorted(ENGLISH.document_counts, key=ENGLISH.documents, reverse=True)[:20_000]
    # Such bags often lack their commonest or their shortest words.
    longer = [word for word in words if len(word) > 2]
    for number in range(4000):
        first, last = rng.choice([0, 0, 30, 200]), rng.choice([2000, 7000, len(longer)])
        odds = np.arange(3.0, last - first + 3) ** -rng.uniform(0.3, 1.4)
        drawn = first + rng.choice(len(odds), int(15 * 100 ** rng.random()), p=odds / odds.sum())
        yield Example(
            f"drawn {number}", " ".join((longer if number % 2 else words)[rank] for rank in drawn), None, False, 3
        )


def prose_examples(folder: Path) -> Iterator[Example]:
    for row in pq.read_table(folder / "prose.parquet").to_pylist():
        yield from forms(f"prose {row['source']}", row["text"], None, True, 4)


class Measured:
    """The examples that would be judged, with all that the regressions read."""

    def __init__(self, examples: list[Example]) -> None:
        cleaner = Cleaner(ENGLISH)
        texts = pa.array([example.text for example in examples])
        cleaned = cleaner.clean(texts)
        bags = Bags.count(cleaned.word_ids, cleaned.offsets)
        in_dictionary = np.array(list(map(ENGLISH.in_dictionary, cleaner.words)))
        judged = (bags.sizes >= FEWEST_WORDS) & (bags.sum(in_dictionary[bags.word_ids]) >= 0.8 * bags.sizes)
        self.examples, bags = list(compress(examples, judged)), bags.where(judged)
        origins, _, titles, is_page, weights, _ = zip(*self.examples, strict=True)
        self.origins, self.is_page, self.weights = np.array(origins), np.array(is_page), np.array(weights)
        self.kinds = np.array([origin.split()[0] for origin in origins])

        # Rare names would teach it which artists have pages.
        is_plain = [ENGLISH.documents(word) >= ENGLISH.familiar or not ENGLISH.is_name(word) for word in cleaner.words]
        entries = np.ones(len(bags.word_ids)), bags.word_ids, bags.offsets
        present = sparse.csr_array(entries, (len(bags), len(cleaner.words)))
        is_met = present.sum(axis=0) >= FEWEST_TEXTS
        weighed = np.flatnonzero(in_dictionary & is_plain & (is_met | (present.T @ (self.kinds == "notice") > 0)))
        self.words = [cleaner.words[word_id] for word_id in weighed]
        self.wording = sparse.diags_array(bags.sizes**-0.5) @ present[:, weighed]
        self.shape = bag_features(bags, np.zeros(len(bags.word_ids), np.int32))
        del self.shape["wording"]
        self.close = CloseLook(ENGLISH, cleaner.words).features(
            cleaned.where(judged), texts.filter(judged), pa.array(titles)
        )

    def features(self, wording: np.ndarray) -> dict[str, np.ndarray]:
        return {"wording": wording} | self.shape | self.close

    def doubted(self, first: Regression, wording: np.ndarray) -> np.ndarray:
        is_titled = sum(self.close[name] for name in TELLING_TITLES) > 0
        return (first.log_odds(self.features(wording)) > first.threshold) | is_titled

    def set_aside(self, model: PageModel) -> np.ndarray:
        wording = WEIGHT_UNIT * (self.wording @ np.array([model.word_weights.get(word, 0) for word in self.words]))
        is_page = model.second.log_odds(self.features(wording)) > model.second.threshold
        return self.doubted(model.first, wording) & is_page


def fit(measured: Measured, used: np.ndarray) -> PageModel:
    shape = np.column_stack(list(measured.shape.values()))
    centres, words = shape.mean(axis=0), len(measured.words)
    columns = sparse.hstack([measured.wording, shape - centres], format="csr")

    def regression(table, rows: np.ndarray, strength: float) -> tuple[np.ndarray, float]:
        fitted = LogisticRegression(C=strength, max_iter=3000)
        fitted.fit(table[rows], measured.is_page[rows], measured.weights[rows])
        return fitted.coef_[0], fitted.intercept_[0]

    # The second regression must see the first one's opinion of texts that it has not met.
    unseen = np.zeros(len(used))
    for fold in folds(measured.origins, 5):
        unseen[fold] = measured.wording[fold] @ regression(columns, used & ~fold, WORDS_STRENGTH)[0][:words]
    slopes, intercept = regression(columns, used, WORDS_STRENGTH)
    hundredths = zip(measured.words, np.round(slopes[:words] / WEIGHT_UNIT).astype(int).tolist(), strict=True)
    word_weights = {word: weight for word, weight in hundredths if abs(weight) >= LEAST_WEIGHT}
    coefficients = {"wording": 1} | dict(zip(measured.shape, slopes[words:], strict=True))
    first = Regression(intercept - slopes[words:] @ centres, 0, coefficients)

    features = measured.features(unseen)
    is_usual = measured.kinds == "unread"
    first = replace(first, threshold=np.quantile(first.log_odds(features)[is_usual], 1 - SONGS_DOUBTED))
    table = np.column_stack(list(features.values()))
    centres, scales = table.mean(axis=0), table.std(axis=0)
    slopes, intercept = regression((table - centres) / scales, used & measured.doubted(first, unseen), 0.3)
    slopes /= scales
    second = Regression(intercept - slopes @ centres, THRESHOLD, dict(zip(features, slopes, strict=True)))
    return PageModel(word_weights, first, second, dict(zip(features, table[is_usual].mean(axis=0), strict=True)), {})


def folds(origins: np.ndarray, count: int) -> list[np.ndarray]:
    distinct, which = np.unique(origins, return_inverse=True)
    fold = np.random.default_rng(count).permutation(len(distinct))[which] % count
    return [fold == number for number in range(count)]


def write(model: PageModel) -> None:
    rows = [("word", "hundredths"), *sorted(model.word_weights.items(), key=lambda row: (-row[1], row[0]))]
    (MODEL / "words.tsv").write_text("".join(f"{word}\t{weight}\n" for word, weight in rows), "utf-8")
    sections = {}
    for name, part in {"first": model.first, "second": model.second}.items():
        sections[name] = {"intercept": part.intercept, "threshold": part.threshold}
        sections[f"{name}.coefficients"] = part.coefficients
    lines = ["# Written by data/pages/fit.py. A positive coefficient speaks for a page, and a negative one for a song."]
    for section, numbers in (sections | {"usual": model.usual}).items():
        lines += ["", f"[{section}]", *(f'"{name}" = {number:.3f}' for name, number in numbers.items())]
    (MODEL / "model.toml").write_text("\n".join(lines) + "\n", "utf-8")


def cross_validate(measured: Measured, prose_texts: int) -> bool:
    """Print what is set aside of texts whose source the fit has not met, and say whether that is enough prose."""
    set_aside = np.zeros(len(measured.origins), bool)
    for fold in folds(measured.origins, 4):
        set_aside[fold] = measured.set_aside(fit(measured, ~fold))[fold]
    seen, caught = Counter(), Counter()
    for example, kind, is_caught in zip(measured.examples, measured.kinds, set_aside, strict=True):
        group = kind, "pages" if example.is_page else "songs", example.form
        seen[group] += 1
        caught[group] += is_caught
    for group in sorted(seen):
        print(f"{', '.join(group):44}{caught[group]:>6,} of {seen[group]:>6,} set aside")
    return min(caught["prose", "pages", form] for form in ("as found", "one line")) >= LEAST_PROSE * prose_texts


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--check", action="store_true", help="cross-validate, and write nothing")
    arguments = parser.parse_args()
    folder, rng = arguments.folder, np.random.default_rng(0)
    measured = Measured([*corpus_examples(folder, rng), *prose_examples(folder), *other_examples(folder, rng)])
    if arguments.check:
        return cross_validate(measured, pq.read_metadata(folder / "prose.parquet").num_rows)
    write(fit(measured, np.ones(len(measured.examples), bool)))
    return True


if __name__ == "__main__":
    sys.exit(not main())
