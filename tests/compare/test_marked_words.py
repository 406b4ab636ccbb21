from collections import Counter
from math import comb, log, sqrt

import numpy as np
import pyarrow as pa
import pytest
from corpus import cli_rows, generated_lyric, run_unprivileged

import lnsdb
from lnsdb.compare.log_odds import Songs, marks
from lnsdb.errors import LnsdbError
from lnsdb.text import Bags

VOCABULARY, SAMPLE = 60, 12


def random_group(rng, sources, skew):
    """Songs as (source, tokens). Some are shorter than the sample, and some sources have over twenty."""
    shares = np.arange(1, VOCABULARY + 1.0) ** skew
    return [
        (source, rng.choice(VOCABULARY, rng.integers(8, 40), p=shares / shares.sum()).tolist())
        for source in range(sources)
        for _ in range(rng.integers(1, 30))
    ]


def as_batches(group, sources_in_a_batch):
    sizes = Counter(source for source, _ in group)
    for start in range(0, len(sizes), sources_in_a_batch):
        sources, texts = zip(*(song for song in group if 0 <= song[0] - start < sources_in_a_batch), strict=True)
        bags = Bags.count(np.concatenate(texts).astype(np.int32), np.cumsum([0, *map(len, texts)]))
        yield Songs(bags, np.array(sources), np.array([sizes[source] for source in sources]))


def literal_marks(first, second):
    def by_source(group, word):
        sizes, counts, weights = Counter(source for source, _ in group), Counter(), Counter()
        for source, tokens in group:
            drawn, weight = min(SAMPLE, len(tokens)), min(1, 20 / sizes[source])
            counts[source] += weight * (1 - comb(len(tokens) - tokens.count(word), drawn) / comb(len(tokens), drawn))
            weights[source] += weight
        return counts, weights

    for word in range(VOCABULARY):
        (own, own_weights), (other, other_weights) = by_source(first, word), by_source(second, word)
        expected = other.total() / other_weights.total()
        keenest = max(own, key=lambda source: own[source] - own_weights[source] * expected)
        y1, n1 = own.total() - own[keenest], SAMPLE * (own_weights.total() - own_weights[keenest])
        y2, n2 = other.total(), SAMPLE * other_weights.total()
        a0 = min(n1, n2)
        a = a0 * (y1 / n1 + y2 / n2) / 2
        delta = log((y1 + a) / (n1 + a0 - y1 - a)) - log((y2 + a) / (n2 + a0 - y2 - a))
        z = delta / sqrt(1 / (y1 + a) + 1 / (y2 + a))
        songs = [sum(word in tokens for _, tokens in group) for group in (first, second)]
        if z >= 1.96 and songs[0] >= 3 and songs[0] / len(first) > songs[1] / len(second):
            yield word, z, *songs


@pytest.mark.parametrize("seed", range(3))
def test_marks_equal_a_literal_version(seed):
    rng = np.random.default_rng(seed)
    first, second = random_group(rng, 12, -0.3), random_group(rng, 20, -1.2)
    found = marks(as_batches(first, 5), as_batches(second, 7), vocabulary=VOCABULARY, sample=SAMPLE)
    expected = np.array(list(literal_marks(first, second)))
    assert 10 < len(expected) < VOCABULARY
    np.testing.assert_allclose(np.column_stack(list(vars(found).values())), expected, rtol=1e-9)


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    """Four genres that draw their words alike, but for those that are planted. Epics are four times as long."""
    rng, rows = np.random.default_rng(0), []

    def add(genre, artist, *plants, album=None, length=100):
        lyrics = " ".join([generated_lyric(rng, length), *plants])
        rows.append({"genre": genre, "artist": artist, "album": album, "title": f"No {len(rows)}", "lyrics": lyrics})

    for song in range(120):
        artist = song % 12
        plants = ["walrus"] * (song < 84) + ["narwhal"] * (song >= 84) + ["barnacle"] * 25 * (song < 2)
        add("shanty", f"Crew {artist}", *plants, *["trombone"] * 5 * (artist == 0))
        add("plain", f"Act {artist}")
        add("epic", f"Bard {artist}", length=400)
    for song in range(60):
        add("solo", "Loner", "lighthouse", "loner", *["accordion"] * 5 * (song < 15), album=f"Album {song // 15}")
    # One song, as twelve artists recorded it.
    add("shanty", "Crew 0", "marzipan")
    rows += [rows[-1] | {"artist": f"Crew {artist}"} for artist in range(1, 12)]
    database = lnsdb.connect(tmp_path_factory.mktemp("words") / "planted.duckdb")
    database.load_lyrics(pa.Table.from_pylist(rows), prose=True)
    database.load_chart("crews", pa.table({"artist": [f"Crew {artist}" for artist in range(12)]}))
    return database


def listed(db, *groups, **options):
    return [row["word"] for row in db.words(*groups, **options).dicts()]


def test_planted_words_lead_and_no_artist_chorus_or_cover_adds_one(planted):
    rows = planted.words("genre = 'shanty'", "genre = 'plain'")
    assert [(row["rank"], row["word"], row["first_songs"], row["second_songs"]) for row in rows.dicts()] == [
        (1, "walrus", 84, 0),
        (2, "narwhal", 36, 0),
    ]
    assert rows.dicts()[0]["first_share"] == 84 / 121
    assert '(121 songs) against genre = \'plain\' (120 songs): "walrus", "narwhal"' in rows.reading


def test_a_source_that_spans_batches_is_still_one(planted, monkeypatch):
    expected = planted.words("crews", "genre = 'plain'").dicts()
    monkeypatch.setitem(planted.words.__globals__, "_SONGS_IN_A_BATCH", 3)
    assert planted.words("crews", "genre = 'plain'").dicts() == [pytest.approx(row) for row in expected]


@pytest.mark.parametrize("groups", [("genre = 'epic'", "genre = 'plain'"), ("genre = 'plain'", "genre = 'epic'")])
def test_length_alone_marks_nothing(planted, groups):
    rows = planted.words(*groups)
    assert len(rows) == 0
    assert rows.reading.startswith("No word clearly marks")


def test_an_artist_has_words_but_an_album_or_their_name_adds_none(planted):
    assert listed(planted, "artist = 'Loner'", "genre = 'plain'") == ["lighthouse"]
    assert listed(planted, "album = 'Album 0'", "genre = 'solo'") == ["accordion"]
    assert "lighthouse" not in listed(planted, "genre in ('solo', 'epic')", "genre = 'plain'")


def test_a_chart_against_the_rest_within_a_condition(planted):
    expected = planted.words("genre = 'shanty'", "genre = 'plain'").dicts()
    assert planted.words("crews", where="genre in ('shanty', 'plain')").dicts() == [
        pytest.approx(row) for row in expected
    ]


@pytest.mark.parametrize(
    ("groups", "message"),
    [
        (("genre = 'polka'",), "genre = 'polka': no scored song"),
        (("crews", "genre = 'shanty'"), "crews: no scored song is left"),
        (("crows",), 'The charts are "crews"'),
    ],
)
def test_groups_that_cannot_be_told_apart(planted, groups, message):
    with pytest.raises(LnsdbError, match=message):
        planted.words(*groups)


def test_the_command_only_reads(planted):
    assert [row["word"] for row in cli_rows("words", "crews", "-n", 1, "--db", planted.path)] == ["walrus"]
    planted.path.chmod(0o444)
    assert '"walrus" is in 69.4% of these songs' in run_unprivileged("words", "crews", "--db", planted.path).stdout


def test_versions_that_score_alike_give_the_same_words_in_any_order_of_loading(tmp_path):
    rng, songs = np.random.default_rng(0), []
    for number in range(60):
        lyric = generated_lyric(rng, 100) + " sextant" * (number % 2)
        names = {"artist": f"Act {number}", "title": "Song", "year": 2000 + number % 2}
        songs += [names | {"lyrics": lyric}, names | {"lyrics": f"{lyric}\n{lyric.splitlines()[0]}"}]
    found = []
    for step in (1, -1):
        db = lnsdb.connect(tmp_path / f"{step}.duckdb")
        db.load_lyrics(songs[::step], prose=True)
        found.append({row["word"]: row["z"] for row in db.words("year = 2001").dicts()})
    assert "sextant" in found[0] and found[0] == pytest.approx(found[1])
