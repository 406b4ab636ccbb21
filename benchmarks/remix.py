"""Large corpora made from a real one: distinct lyrics, real lines, and a vocabulary that keeps growing.

Each new song takes a real one as its mould. Its labels, blank lines, first and last line and pattern of
repeats stay; every other line is swapped for one from a song nearby in the corpus, and some gain a coined word.
"""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from pyarrow import csv

SONGS_AT_ONCE = 16_384
NEARBY_LINES = 3_000
# About the rate at which the real corpus still gains new tokens at its end.
COINED_WORDS_A_SONG = 2
COLUMNS = ["artist", "title", "album", "year", "genre", "lyrics"]


class Inputs:
    """Remixes of a real corpus, each written to the folder when it is first asked for. None songs is the corpus."""

    def __init__(self, corpus_files: Sequence[Path], folder: Path, seed: int) -> None:
        self.corpus_files = [file.absolute() for file in corpus_files]
        self.corpus = read_corpus(corpus_files)
        self._folder = folder.absolute()
        self._seed = seed

    def remixed(self, songs: int, ending: str = ".parquet", seed: int = 0) -> Path:
        return self._kept(f"{songs}-{self._seed + seed}{ending}", remix(self.corpus, songs, self._seed + seed))

    def files(self, songs: int | None) -> list[Path]:
        return self.corpus_files if songs is None else [self.remixed(songs)]

    def changed(self, songs: int | None) -> Path:
        files = self.files(songs)
        return self._kept(f"{'-'.join(file.stem for file in files)}-changed.parquet", with_changes(files))

    def _kept(self, name: str, tables: Iterator[pa.Table]) -> Path:
        path = self._folder / name
        if not path.exists():
            self._folder.mkdir(exist_ok=True)
            write(tables, path.with_name(f"unfinished-{name}")).rename(path)
        return path


def read_corpus(paths: Sequence[Path]) -> pa.Table:
    return pa.concat_tables([pq.read_table(path, columns=COLUMNS) for path in paths]).combine_chunks()


def remix(corpus: pa.Table, songs: int, seed: int) -> Iterator[pa.Table]:
    rng = np.random.default_rng(seed)
    texts = corpus["lyrics"].chunk(0).fill_null("")
    on_one_line = pc.invert(pc.match_substring(texts, "\n"))
    in_lines = pc.if_else(on_one_line, pc.replace_substring_regex(texts, r"((?:\S+ ){7}\S+) ", "\\1\n"), texts)
    moulds = pc.split_pattern(in_lines, "\n")
    lines, offsets = moulds.values, moulds.offsets.to_numpy()
    line_ids = lines.dictionary_encode().indices.to_numpy().astype(np.int64)
    swappable = pc.match_substring_regex(lines, r"^[^\[(]\S* \S+ \S").to_numpy(zero_copy_only=False)
    swappable[offsets[:-1]] = swappable[offsets[1:] - 1] = False
    pool = np.flatnonzero(swappable)
    words = pc.unique(pc.ascii_split_whitespace(pc.ascii_lower(texts[::40])).values)
    words = words.filter(pc.match_substring_regex(words, "^[a-z]{6,}$"))

    for first in range(0, songs, SONGS_AT_ONCE):
        numbers = np.arange(first, min(first + SONGS_AT_ONCE, songs))
        passes, places = np.divmod(numbers * max(1, len(corpus) // songs), len(corpus))
        sizes = offsets[places + 1] - offsets[places]
        ends = np.append(0, sizes.cumsum())
        own = np.arange(ends[-1]) + np.repeat(offsets[places] - ends[:-1], sizes)
        # Equal lines of a song get equal swaps, so that its choruses still repeat.
        salted = line_ids[own] * np.repeat(rng.integers(1, 2**31, len(places)), sizes) % 1_000_003
        nearby = np.repeat(pool.searchsorted(offsets[places]), sizes) + salted % NEARBY_LINES - NEARBY_LINES // 2
        chosen = lines.take(np.where(swappable[own], pool[nearby % len(pool)], own))

        gains = swappable[own] & (rng.random(len(own)) < COINED_WORDS_A_SONG * len(corpus) / len(pool))
        heads, tails = (words.take(rng.integers(len(words), size=gains.sum())) for _ in range(2))
        coined = pc.binary_join_element_wise(
            pc.utf8_slice_codeunits(heads, 0, 4), pc.utf8_slice_codeunits(tails, 3), ""
        )
        chosen = pc.replace_with_mask(chosen, gains, pc.binary_join_element_wise(chosen.filter(gains), coined, " "))

        lyrics = pc.binary_join(pa.ListArray.from_arrays(ends, chosen), pc.if_else(on_one_line.take(places), " ", "\n"))
        names = corpus.drop_columns("lyrics").take(places)
        artists = pc.binary_join_element_wise(names["artist"], pa.array(passes + 1).cast(pa.string()), " ")
        yield names.set_column(0, "artist", artists).append_column("lyrics", lyrics)


def with_changes(paths: Sequence[Path]) -> Iterator[pa.Table]:
    """The songs of Parquet files. Of a hundredth of them, half are corrected, and the rest go or come."""
    rng = np.random.default_rng(0)
    for batch in (batch for path in paths for batch in pq.ParquetFile(path).iter_batches(SONGS_AT_ONCE)):
        songs, luck = dict(zip(batch.column_names, batch.columns, strict=True)), 100 * rng.random(len(batch))
        for column, added, part in ("lyrics", "\nOne more line for the road", 0.75), ("title", " Again", 0.25):
            songs[column] = pc.if_else(
                luck < part, pc.binary_join_element_wise(songs[column], added, ""), songs[column]
            )
        yield pa.table(songs)


def write(tables: Iterator[pa.Table], path: Path) -> Path:
    """As Parquet, CSV, JSON Lines or a folder of text files, by the path's ending."""
    first = next(tables)
    everything = (table for part in ([first], tables) for table in part)
    if path.suffix in (".parquet", ".csv"):
        opened = (
            pq.ParquetWriter(path, first.schema, compression="zstd")
            if path.suffix == ".parquet"
            else csv.CSVWriter(path, first.schema)
        )
        with opened as writer:
            for table in everything:
                writer.write_table(table)
    elif path.suffix == ".jsonl":
        with path.open("w", encoding="utf-8") as file:
            file.writelines(json.dumps(row) + "\n" for table in everything for row in table.to_pylist())
    else:
        for number, lyric in enumerate(lyric for table in everything for lyric in table["lyrics"].to_pylist()):
            folder = path / f"shelf {number // 1000}"
            folder.mkdir(parents=True, exist_ok=True)
            (folder / f"Act {number // 50} - Song {number}.txt").write_text(lyric, encoding="utf-8")
    return path
