import pyarrow as pa
import pytest
from corpus import cli_rows, run_cli
from scipy.stats import wasserstein_distance

from lnsdb import LnsdbError
from lnsdb.ask.similar import similar


def test_artists_are_ranked_by_the_distance_between_their_distributions(generated_template):
    scores = dict(generated_template.sql("select artist, list(lns) from song_scores group by artist").fetchall())
    given = scores.pop("Act 03") + scores.pop("Act 09")
    expected = sorted((wasserstein_distance(given, own), artist) for artist, own in scores.items())
    found = similar(generated_template, ["act 03", "ACT-09"], limit=None)
    assert [(row["distance"], row["artist"]) for row in found.dicts()] == [
        (pytest.approx(distance), artist) for distance, artist in expected
    ]
    assert {row[:5] for row in found} < {row[:5] for row in generated_template.top("artists", limit=None)}


def test_songs_are_nearest_to_the_mean_of_the_given_ones(sample_template):
    scores = dict(sample_template.sql("select song_id, lns from song_scores").fetchall())
    target = (scores.pop(1) + scores.pop(12) + scores.pop(22)) / 3
    found = similar(sample_template, title="ferry", song_id=1, external_id="s12", limit=5).dicts()
    assert [row["song_id"] for row in found] == sorted(scores, key=lambda song: abs(scores[song] - target))[:5]
    assert found[0]["distance"] == pytest.approx(abs(found[0]["lns"] - target))


def test_a_cover_is_not_offered_as_similar(sample_db):
    [(text,)] = sample_db.sql("select lyrics from song_texts where song_id = 22")
    sample_db.load_lyrics(pa.table({"artist": ["Echo"] * 2, "title": ["Boat", "Hush"], "lyrics": [text, "hush"]}))
    found = similar(sample_db, "Tin Herons", title="Ferry", limit=None)
    assert len(found) == 40
    assert "Echo" not in found.table["artist"].to_pylist()
    with pytest.raises(LnsdbError, match="too_short"):
        similar(sample_db, title="Hush")
    with pytest.raises(LnsdbError, match="Echo has no scored lyric"):
        similar(sample_db, "Echo")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "Name an artist"),
        ({"artist": "Tin Heorns"}, 'Did you mean "Tin Herons"'),
        ({"artist": "junie"}, 'Did you mean "Junie Calloway"'),
        ({"artist": "Xq"}, "Choose from"),
        ({"title": "Fery"}, 'Did you mean "Ferry"'),
        ({"title": "Ferry", "artist": "Junie Calloway"}, "No song by Junie Calloway"),
        ({"song_id": 10**40}, "No song has"),
        ({"song_id": 1, "artist": "Tin Herons"}, "whose a title is"),
        ({"song_id": 1, "min_lyrics": 2}, "apply only to artists"),
    ],
)
def test_mistakes(sample_template, options, message):
    with pytest.raises(LnsdbError, match=message):
        similar(sample_template, **options)


def test_the_command(sample_template):
    [nearest] = cli_rows("similar", "tin herons", "-n", 1, "--db", sample_template.path)
    assert nearest["artist"] == "Obsidian Vespers"
    assert len(cli_rows("similar", "--title", "Ferry", "--id", "s01", "--db", sample_template.path)) == 10
    alone = run_cli("similar", "tin herons", "--min-lyrics", 50, "--db", sample_template.path)
    assert "Lower --min-lyrics" in alone.stderr
