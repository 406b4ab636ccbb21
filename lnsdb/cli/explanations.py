"""Explanations laid out for a terminal or a pipe. Colour only repeats what the marks say."""

import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from lnsdb.cli.output import printable, width_of

if TYPE_CHECKING:
    from lnsdb.ask import ArtistExplanation, ArtistSong, Explanation, Token

_BOLD, _DIM, _UNDERLINED = "1", "2", "4"
# By the whole part of a word's IDF.
_SHADES = (("", ""), ("¹", "36"), ("²", "1;35"), ("³", "1;31"))
_NO_IDF = ("°", _UNDERLINED)
_WIDEST, _NARROWEST, _PIPED = 100, 40, 80
_MOST_LISTED = 40
_LONGEST_QUOTE = 50


class Piece(NamedTuple):
    """Text that is not broken across lines, and its terminal style."""

    text: str
    style: str = ""


class Page:
    """Prints wrapped text. Nothing but a Piece's style ever becomes a terminal code."""

    def __init__(self) -> None:
        on_screen = sys.stdout.isatty()
        self._coloured = on_screen and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        self.width = max(min(shutil.get_terminal_size().columns, _WIDEST), _NARROWEST) if on_screen else _PIPED

    def heading(self, text: str) -> None:
        print()
        self.words(text, _BOLD, indent=0)

    def words(self, text: str, style: str = "", *, indent: int = 2) -> None:
        self.flow([Piece(word, style) for word in text.split()], indent=indent)

    def items(self, texts: Sequence[str]) -> None:
        shown = [*texts[:_MOST_LISTED]]
        if len(texts) > len(shown):
            shown.append(f"and {len(texts) - len(shown):,} more in --format json")
        self.flow([*(Piece(f"{text},") for text in shown[:-1]), Piece(shown[-1])])

    def columns(self, rows: Sequence[Sequence[str]]) -> None:
        """Rows of a word and its figures, in as many blocks side by side as fit, to be read downwards."""
        widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
        header, *cells = [
            "  ".join([word + " " * (widths[0] - width_of(word)), *map(str.rjust, figures, widths[1:])])
            for word, *figures in rows
        ]
        height = -(-len(cells) // max((self.width + 3) // (width_of(header) + 5), 1))
        self.flow([Piece(header, _DIM)] * len(cells[::height]), gap=5)
        for row in range(height):
            self.flow([Piece(cell) for cell in cells[row::height]], gap=5)

    def flow(self, pieces: Iterable[Piece], *, indent: int = 2, hanging: int = 0, gap: int = 1) -> None:
        line, used = "", 0
        for text, style in self._fitting(pieces, self.width - indent - hanging):
            if line and used + gap + width_of(text) > self.width:
                print(line)
                line, used, indent, hanging = "", 0, indent + hanging, 0
            space = " " * (gap if line else indent)
            line += space + (f"\x1b[{style}m{text}\x1b[0m" if style and self._coloured else text)
            used += len(space) + width_of(text)
        print(line)

    @staticmethod
    def _fitting(pieces: Iterable[Piece], room: int) -> Iterator[Piece]:
        """The pieces made printable, with any that is wider than a line cut up."""
        for text, style in pieces:
            text = printable(text)
            step = len(text) or 1 if width_of(text) <= room else room if text.isascii() else room // 2
            yield from (Piece(text[at : at + step], style) for at in range(0, len(text), step))


def print_song(song: "Explanation") -> None:
    page = Page()
    if heading := " – ".join(name for name in (song.artist, song.title) if name):
        page.words(heading if song.song_id is None else f"{heading} (song {song.song_id})", _BOLD, indent=0)
    page.words(song.sentence, indent=0)

    if song.lines:
        page.heading("The lyric")
        for line in song.lines:
            page.flow(map(_shaded, line), hanging=4)
        print()
        legend = [Piece(f"{mark} under 1 in {10**idf:,}", style) for idf, (mark, style) in enumerate(_SHADES) if idf]
        page.flow([*legend, Piece(f"{_NO_IDF[0]} no IDF", _NO_IDF[1])], gap=3)
        page.words("Marks say how few of the frequency table's documents use a word.", _DIM)
    if song.rarest_words:
        page.heading("Rarest words")
        page.columns(
            [("word", "IDF", "uses"), *((word.word, f"{word.idf:.2f}", str(word.count)) for word in song.rarest_words)]
        )
    if song.unique_words:
        page.heading(f"IDFs of the unique words ({song.unique_words:,}, of {song.words:,} sung)")
        quartiles = {"Q1": song.idf_q1, "median": song.idf_median, "Q3": song.idf_q3, "trimean": song.idf_trimean}
        page.flow([Piece(f"{name} {idf:.4f}") for name, idf in quartiles.items() if idf is not None], gap=3)
    if song.words_without_idf:
        page.heading("Words with no IDF, which the score leaves out")
        page.items([_counted(word.word, word.count) for word in song.words_without_idf])
    if song.changed:
        page.heading("Changed by cleaning")
        page.items([_counted(f"{change.typed} → {change.cleaned}", change.count) for change in song.changed])
    if song.dropped:
        page.heading("Dropped by cleaning")
        page.items([_counted(f'{piece.kind} "{_quote(piece.text)}"', piece.count) for piece in song.dropped])


def print_artist(artist: "ArtistExplanation") -> None:
    page = Page()
    page.words(artist.sentence, indent=0)
    page.heading("Spread of their lyrics' scores")
    tallest = max(artist.histogram)
    for band, lyrics in enumerate(artist.histogram):
        label = f"{10 * band}-{10 * band + 10}".rjust(6) + str(lyrics).rjust(len(str(tallest)) + 2)
        bar = "█" * -(-lyrics * min(page.width - len(label) - 3, 40, tallest) // tallest)
        page.flow([Piece(label), Piece(bar, _SHADES[1][1])])
    spread = {
        "lowest": artist.min_lns,
        "Q1": artist.q1_lns,
        "median": artist.median_lns,
        "Q3": artist.q3_lns,
        "highest": artist.max_lns,
    }
    print()
    page.flow([Piece(f"{name} {lns:.2f}") for name, lns in spread.items()], gap=3)
    _print_songs(page, "Most novel", artist.most_novel)
    _print_songs(page, "Plainest", artist.plainest)
    if artist.signature_words:
        page.heading("Signature words: in many of their lyrics, and rare elsewhere")
        words = ((word.word, f"{word.idf:.2f}", str(word.lyrics)) for word in artist.signature_words)
        page.columns([("word", "IDF", "lyrics"), *words])


def _print_songs(page: Page, heading: str, songs: Sequence["ArtistSong"]) -> None:
    if songs:
        page.heading(heading)
    for song in songs:
        title = map(Piece, (song.title or "untitled").split())
        page.flow([Piece(f"{song.lns:6.2f} "), *title, Piece(f"(song {song.song_id})", _DIM)], hanging=8)


def _shaded(token: "Token") -> Piece:
    if not token.words:
        return Piece(token.text, _DIM)
    mark, style = _NO_IDF if token.idf is None else _SHADES[min(int(token.idf), len(_SHADES) - 1)]
    word = token.text.rstrip('.,;:!?")]”…')
    return Piece(word + mark + token.text[len(word) :], style)


def _counted(text: str, count: int) -> str:
    return text if count == 1 else f"{text} ×{count}"


def _quote(text: str) -> str:
    text = re.sub(r"\s+", " ", text)
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 1] + "…"
