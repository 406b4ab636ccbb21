import numpy as np
import pytest
from corpus import generated_lyric, generated_songs

import lnsdb
from lnsdb.measures.vocabulary import sampled_vocabulary

FIGURES = ["artist", "vocabulary", "low_vocabulary", "high_vocabulary"]


def catalogue(rng, songs):
    """Lyrics that differ in length and in richness."""
    return [rng.zipf(rng.uniform(1.2, 1.5), rng.integers(50, 250)) % 5000 for _ in range(songs)]


def vocabulary(lyrics, words, seed=0):
    bags = [np.unique(lyric) for lyric in lyrics]
    offsets, lengths = np.cumsum([0, *map(len, bags)]), np.array([len(lyric) for lyric in lyrics])
    return sampled_vocabulary(np.concatenate(bags), offsets, lengths, words=words, seed=seed)


def literally(lyrics, words, rng, samples):
    orders = (rng.permutation(len(lyrics))[: words // 50] for _ in range(samples))
    return np.mean([len(np.unique(np.concatenate([lyrics[at] for at in order])[:words])) for order in orders])


def ranked(db, **options):
    rows = db.top("artists", measure="vocabulary", limit=None, **{"artist_words": 1500} | options)
    return rows.table.select(FIGURES).sort_by("artist")


def test_it_is_the_mean_of_shuffled_songs_cut_at_the_word():
    rng = np.random.default_rng(0)
    lyrics = catalogue(rng, 40)
    found = np.mean([vocabulary(lyrics, 3000, seed).vocabulary for seed in range(10)])
    assert found == pytest.approx(literally(lyrics, 3000, rng, 1000), rel=0.005)
    every_word = np.concatenate(lyrics[:4])
    assert vocabulary(lyrics[:4], len(every_word)) == (len(set(every_word)), None, None)


@pytest.mark.parametrize("songs", [50, 150])
def test_the_interval_holds_the_true_figure_for_small_and_large_catalogues(songs):
    rng = np.random.default_rng(songs)
    population = catalogue(rng, 5000)
    truth = literally(population, 6000, rng, 500)
    found = [vocabulary([population[at] for at in rng.choice(5000, songs, replace=False)], 6000) for _ in range(200)]
    assert 0.9 <= np.mean([low <= truth <= high for _, low, high in found]) <= 0.99


def test_the_order_of_loading_does_not_matter(tmp_path):
    songs = generated_songs(60, 4).drop_columns("id").to_pylist()
    songs += [song | {"lyrics": song["lyrics"] + f" {word}"} for song in songs[:8] for word in ("harbor", "kettle")]
    results = []
    for at, order in enumerate([songs, songs[::-1], list(np.random.default_rng(0).permutation(songs))]):
        db = lnsdb.connect(tmp_path / f"{at}.duckdb")
        db.load_lyrics(order)
        results.append(ranked(db))
    assert len(results[0]) == 4 and results[0] == results[1] == results[2]
    assert ranked(db, seed=1) != results[0]
    db.measure(artist_words=1500)
    assert (
        db.sql("from artist_measures order by artist").table.select(FIGURES)
        == ranked(db, artist_words=None)
        == results[0]
    )


def test_remixes_covers_and_songs_that_do_not_pass_add_nothing(db):
    rng = np.random.default_rng(0)
    songs = [
        {"artist": "Ana", "title": f"Song {at}", "genre": "rap", "lyrics": generated_lyric(rng, 200)}
        for at in range(12)
    ]
    db.load_lyrics(songs)
    before = ranked(db)
    shared = songs[0] | {"title": "Borrowed", "lyrics": generated_lyric(rng, 200, 1)}
    remix = songs[1] | {"title": "Song 1 (Remix)", "lyrics": f"{songs[1]['lyrics']} {generated_lyric(rng, 600, 1)}"}
    folk = songs[0] | {"title": "Ballad", "genre": "folk", "lyrics": generated_lyric(rng, 200, 1)}
    db.load_lyrics([shared, shared | {"artist": "Bo"}, remix, songs[2] | {"title": "Another name"}, folk])
    assert len(before) == 1 and ranked(db, genre="rap") == before != ranked(db)
    assert "Lower artist_words" in db.top("artists", measure="vocabulary").notes[0]
