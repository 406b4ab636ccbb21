"""Make the bundled word vectors again. README.md has the method.

Usage: python data/vectors/rebuild.py DATABASE [--cache FOLDER] [--to FOLDER]

DATABASE holds a large collection of lyrics with their titles. No label is read. It needs the `embed` extra, and
about 15 processor minutes, nearly all for the encoders, whose output --cache keeps for the next run.
"""

import argparse
import json
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
import xxhash
from scipy import sparse
from torch.nn import functional

import lnsdb
from lnsdb.database import Database
from lnsdb.meaning import WordVectors, bare_titles, unit
from lnsdb.tagging.terms import passage, sung_lines
from lnsdb.text import ENGLISH, Bags, Cleaner

MINILM = "sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
MPNET = "sentence-transformers/all-mpnet-base-v2", "e8c3b32edf5434bc2275fc9bab85f82640a19130"

WORDS = 50_000
# A word that no list has is kept only if so many lyrics use it that it belongs to none of them.
FEWEST_LYRICS_IF_UNLISTED = 30
PASSAGES = 20_000
PASSAGE_WORDS = 36
# The words that stand for queries while training, and how many of the commonest are no query.
QUERY_WORDS = 20_000
STOP_WORDS = 150
BATCH = 1024


@dataclass(frozen=True)
class Settings:
    """Chosen by choose_settings.py."""

    width: int = 256
    whitening: float = 0.75
    idf_cap: float = 5.0
    passes: int = 3
    rate: float = 0.004
    title_temperature: float = 0.1
    teacher_temperature: float = 0.05
    teacher_weight: float = 3.0
    teacher_whitening: float = 0.5
    title_weight: float = 0.3


@dataclass(frozen=True)
class Corpus:
    """Matrices have a column for each of the `words`, and hold 1 + log count."""

    words: list[str]
    lyrics: sparse.csr_array
    titles: sparse.csr_array
    passages: sparse.csr_array
    encoded_words: list[np.ndarray]
    encoded_passages: np.ndarray


def read_corpus(db: Database, cache: Path) -> Corpus:
    words = vocabulary(db)
    with tempfile.TemporaryDirectory() as folder:
        write(Path(folder), words, np.ones((len(words), 1)), np.zeros(1), 0)
        numbering = WordVectors(Path(folder))
        rows = numbering.rows(db.sql("select word from words order by word_id").arrow()["word"].to_pylist())
    songs = db.sql(
        "select word_ids, counts, title from distinct_songs join lyric_bags using (lyric_id) order by song_id"
    )
    songs = songs.arrow()
    bags = Bags.from_lists(songs["word_ids"].combine_chunks(), songs["counts"].combine_chunks())
    passages = drawn_passages(db)
    matrices = (
        bags.renumbered(rows),
        numbering.bags(bare_titles(songs["title"])),
        numbering.bags(passages),
    )
    return Corpus(
        words,
        *(weighted(each, len(words)) for each in matrices),
        [encode(model, words, cache) for model in (MINILM, MPNET)],
        encode(MPNET, passages, cache),
    )


def vocabulary(db: Database) -> list[str]:
    """The commonest words of lyrics and of SUBTLEX's films, which have more of the words that people search with."""
    scored = "select lyric_id from song_scores where status = 'scored'"
    lyrics = dict(db.sql(f"select word, count(*) from lyric_words where lyric_id in ({scored}) group by word"))
    films = ENGLISH.document_counts
    words = {word for word in films if ENGLISH.in_dictionary(word)} | {
        word
        for word, count in lyrics.items()
        if count >= FEWEST_LYRICS_IF_UNLISTED or ENGLISH.in_dictionary(word) or word in films
    }
    return sorted(words, key=lambda word: (-lyrics.get(word, 0) - 3 * films.get(word, 0), word))[:WORDS]


def drawn_passages(db: Database) -> list[str]:
    """One from each of some songs. Short ones tell more about each word for the same encoding."""
    texts = db.sql(
        "select lyrics from distinct_songs join song_texts using (song_id) order by md5(song_id::varchar) limit ?",
        [PASSAGES],
    )
    rng, passages = np.random.default_rng(0), []
    for lines in sung_lines([text for (text,) in texts], Cleaner(ENGLISH)):
        words = passage(lines).split()
        start = rng.integers(max(len(words) - PASSAGE_WORDS, 0) + 1)
        passages.append(" ".join(words[start : start + PASSAGE_WORDS]))
    return passages


def weighted(bags: Bags, words: int) -> sparse.csr_array:
    known = bags.recounted(bags.counts * (bags.word_ids >= 0))
    weights = 1 + np.log(known.counts, dtype=np.float32)
    return sparse.csr_array((weights, known.word_ids, known.offsets), (len(known), words))


def encode(model: tuple[str, str], texts: list[str], cache: Path) -> np.ndarray:
    kept = cache / f"{xxhash.xxh3_64_hexdigest(json.dumps([model, texts]).encode())}.npy"
    if not kept.exists():
        from sentence_transformers import SentenceTransformer

        encoder = SentenceTransformer(model[0], revision=model[1], model_kwargs={"dtype": torch.bfloat16})
        np.save(kept, encoder.encode(texts, show_progress_bar=True).astype(np.float32))
    return np.load(kept)


def first_vectors(corpus: Corpus, settings: Settings) -> np.ndarray:
    """Each word as the encoders read it alone, in their main components, as long as its IDF."""
    joined = np.hstack(corpus.encoded_words)
    joined -= joined.mean(axis=0)
    components = unit(joined @ whitener(joined.T @ joined, settings.width, settings.whitening))
    lyrics_with_word = np.bincount(corpus.lyrics.indices, minlength=len(corpus.words))
    idf = np.log(corpus.lyrics.shape[0] / (lyrics_with_word + 1))
    return (components * np.minimum(idf, settings.idf_cap)[:, None]).astype(np.float32)


def whitener(covariance: np.ndarray, width: int, power: float) -> np.ndarray:
    variances, axes = np.linalg.eigh(covariance)
    return (axes * np.maximum(variances, 1e-12) ** (-power / 2))[:, ::-1][:, :width].astype(np.float32)


def teacher(corpus: Corpus, settings: Settings) -> tuple[torch.Tensor, torch.Tensor]:
    """mpnet's vectors of the query words and of the passages, each kind without what all of it shares."""
    words, passages = (
        each - each.mean(axis=0) for each in (corpus.encoded_words[1][:QUERY_WORDS], corpus.encoded_passages)
    )
    axes = whitener(np.cov(unit(words).T) + np.cov(unit(passages).T), 512, settings.teacher_whitening)
    return torch.tensor(unit(words @ axes)), torch.tensor(unit(passages @ axes))


def tuned(corpus: Corpus, settings: Settings) -> np.ndarray:
    """Vectors by which a lyric finds its title, and a word ranks passages as mpnet ranks them."""
    rng = np.random.default_rng(0)
    torch.manual_seed(0)
    vectors = torch.nn.Parameter(torch.tensor(first_vectors(corpus, settings)))
    gains = torch.nn.Parameter(torch.zeros(len(vectors), 1))
    mixing = torch.nn.Parameter(torch.eye(settings.width))
    optimisers = (
        torch.optim.SparseAdam([{"params": [vectors], "lr": settings.rate}, {"params": [gains], "lr": 0.005}]),
        torch.optim.Adam([mixing], lr=0.001),
    )

    def sums(*matrices: sparse.csr_array) -> list[torch.Tensor]:
        rows = sparse.vstack(matrices, format="csr")
        used, columns = map(torch.tensor, np.unique(rows.indices.astype(np.int64), return_inverse=True))
        table = functional.embedding(used, vectors, sparse=True) * functional.embedding(used, gains, sparse=True).exp()
        starts, weights = torch.tensor(rows.indptr[:-1], dtype=torch.int64), torch.tensor(rows.data)
        summed = functional.embedding_bag(columns, table, starts, mode="sum", per_sample_weights=weights)
        return functional.normalize(summed @ mixing).split([matrix.shape[0] for matrix in matrices])

    def centred(texts: torch.Tensor) -> torch.Tensor:
        return functional.normalize(texts - texts.mean(dim=0))

    titled = np.flatnonzero(np.diff(corpus.titles.indptr))
    # With the title's own words in the lyric, there would be nothing to learn.
    untitled_lyrics = (corpus.lyrics - corpus.lyrics.multiply(corpus.titles > 0)).astype(np.float32)
    one_word = sparse.eye_array(QUERY_WORDS, len(vectors), dtype=np.float32, format="csr")
    popularity = (np.arange(QUERY_WORDS) >= STOP_WORDS) / (np.arange(QUERY_WORDS) + 1500)
    taught_words, taught_passages = teacher(corpus, settings)
    for _ in range(settings.passes):
        for songs in np.array_split(rng.permutation(titled), len(titled) // BATCH):
            some_words = untitled_lyrics[songs]
            some_words.data *= rng.random(some_words.nnz) > 0.3
            drawn = rng.choice(len(taught_passages), BATCH, replace=False)
            asked = rng.choice(QUERY_WORDS, 2 * BATCH, p=popularity / popularity.sum())
            lyrics, titles, passages, queries = sums(
                some_words, corpus.titles[songs], corpus.passages[drawn], one_word[asked]
            )
            pairs, own = centred(lyrics) @ titles.T / settings.title_temperature, torch.arange(len(songs))
            title_loss = (functional.cross_entropy(pairs, own) + functional.cross_entropy(pairs.T, own)) / 2
            # The teacher's cosines spread less than the student's.
            taught = 1.5 * taught_words[asked] @ taught_passages[drawn].T / settings.teacher_temperature
            ranking = queries @ centred(passages).T / settings.teacher_temperature
            teacher_loss = functional.cross_entropy(ranking, taught.softmax(dim=1))
            (title_loss + settings.teacher_weight * teacher_loss).backward()
            for optimiser in optimisers:
                optimiser.step()
                optimiser.zero_grad()
    return (vectors * gains.exp() @ mixing).detach().numpy()


def write(folder: Path, words: list[str], vectors: np.ndarray, mean_lyric: np.ndarray, title_weight: float) -> None:
    table = np.zeros(len(words), [("step", "<f4"), ("steps", "i1", (vectors.shape[1],))])
    table["step"] = np.abs(vectors).max(axis=1) / 127
    table["steps"] = np.round(vectors / table["step"][:, None])
    np.save(folder / "vectors.npy", table)
    (folder / "words.txt").write_text("\n".join(words) + "\n", "utf-8")
    facts = {"title_weight": title_weight, "mean_lyric": mean_lyric.astype(float).round(6).tolist()}
    fingerprint = xxhash.xxh3_64_hexdigest(table.tobytes() + json.dumps([words, facts]).encode())
    (folder / "vectors.json").write_text(json.dumps({"fingerprint": fingerprint} | facts) + "\n")


def build(corpus: Corpus, settings: Settings, folder: Path) -> None:
    vectors = tuned(corpus, settings)
    write(folder, corpus.words, vectors, unit(corpus.lyrics @ vectors).mean(axis=0), settings.title_weight)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("database", type=Path)
    parser.add_argument("--cache", type=Path)
    parser.add_argument("--to", type=Path, default=Path(__file__).parent)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        corpus = read_corpus(lnsdb.connect(arguments.database), arguments.cache or Path(scratch))
    build(corpus, Settings(), arguments.to)


if __name__ == "__main__":
    main()
