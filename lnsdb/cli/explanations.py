"""Explanations laid out for a terminal or a pipe. Colour only repeats what the marks say."""

import json
import os
import shutil
import sys
from collections.abc import Sequence
from dataclasses import asdict, fields, replace
from itertools import chain

import pyarrow as pa
from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from lnsdb.ask import ArtistExplanation, ArtistSong, CareerYear, Explanation, SignatureWord, Token, Word
from lnsdb.cli.options import Format
from lnsdb.cli.output import note, print_lines, print_rows, write
from lnsdb.cli.wording import worded
from lnsdb.store import Rows
from lnsdb.wording import counted, one_line, printable

# By the whole part of a word's IDF.
_SHADES = (("", ""), ("¹", "cyan"), ("²", "bold magenta"), ("³", "bold red"))
_NO_IDF = ("°", "underline")
_WIDEST, _NARROWEST, _PIPED = 100, 40, 80
_MOST_LISTED = 40
_LONGEST_QUOTE = 50


class Page:
    """Prints wrapped text. Nothing but a style ever becomes a terminal code."""

    def __init__(self) -> None:
        on_screen = sys.stdout.isatty()
        coloured = on_screen and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        self.width = max(min(shutil.get_terminal_size().columns, _WIDEST), _NARROWEST) if on_screen else _PIPED
        self._console = Console(width=self.width, height=1, color_system="standard" if coloured else None)

    def heading(self, text: str) -> None:
        write("\n")
        self.flow(_text(text, "bold"), indent=0)

    def items(self, texts: Sequence[str]) -> None:
        more = [f"and {len(texts) - _MOST_LISTED:,} more in --format json"] if len(texts) > _MOST_LISTED else []
        self.flow(_text(", ".join([*texts[:_MOST_LISTED], *more])))

    def columns(self, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        """Rows of a word and its figures, in as many blocks side by side as fit, to be read downwards."""
        block = sum(max(map(cell_len, column)) + 2 for column in zip(header, *rows, strict=True)) + 3
        height = -(-len(rows) // max(self.width // block, 1))
        table = Table(box=None, header_style="dim", padding=(0, 0, 0, 2))
        for start in range(0, len(rows), height):
            table.add_column("   " * bool(start) + header[0], overflow="fold")
            for name in header[1:]:
                table.add_column(name, justify="right", no_wrap=True)
        for row in range(height):
            first, *others = rows[row::height]
            table.add_row(*map(_text, chain(first, *(("   " + word, *figures) for word, *figures in others))))
        self._print(table)

    def flow(self, *pieces: Text, indent: int = 2, hanging: int = 0, gap: int = 1) -> None:
        lines = Text(" " * gap).join(pieces).wrap(self._console, self.width - indent - hanging)
        for number, line in enumerate(lines):
            line.rstrip()
            self._print(Text(" " * (indent + hanging if number else indent)) + line)

    def _print(self, renderable: RenderableType) -> None:
        with self._console.capture() as captured:
            self._console.print(renderable)
        write(captured.get())


def _text(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def print_explanation(explanation: Explanation | ArtistExplanation, output_format: Format) -> None:
    explanation = replace(explanation, sentence=worded(explanation.sentence), notes=[*map(worded, explanation.notes)])
    if output_format == "json":
        objects = [asdict(explanation)]
        # What JSON leaves unescaped can still drive a terminal.
        text = json.dumps(objects, ensure_ascii=False)
        print_lines(text if printable(text) == text else json.dumps(objects))
    elif output_format == "csv":
        kind, words = (
            (Word, [*explanation.rarest_words, *explanation.words_without_idf])
            if isinstance(explanation, Explanation)
            else (SignatureWord, explanation.signature_words)
        )
        table = {field.name: [getattr(word, field.name) for word in words] for field in fields(kind)}
        print_rows(Rows(pa.table(table)), output_format)
    elif isinstance(explanation, Explanation):
        _print_song(explanation)
    else:
        _print_artist(explanation)
    note(*explanation.notes)


def _print_song(song: Explanation) -> None:
    page = Page()
    if heading := " – ".join(name for name in (song.artist, song.title) if name):
        page.flow(_text(heading if song.song_id is None else f"{heading} (song {song.song_id})", "bold"), indent=0)
    page.flow(_text(song.sentence), indent=0)

    if song.lines:
        page.heading("The lyric")
        for line in song.lines:
            page.flow(*map(_shaded, line), hanging=4)
        write("\n")
        legend = [_text(f"{mark} under 1 in {10**idf:,}", style) for idf, (mark, style) in enumerate(_SHADES) if idf]
        page.flow(*legend, _text(f"{_NO_IDF[0]} no IDF", _NO_IDF[1]), gap=3)
        page.flow(_text("Marks say how few of the frequency table's documents use a word.", "dim"))
    if song.rarest_words:
        page.heading("Rarest words")
        words = [(word.word, f"{word.idf:.2f}", str(word.count)) for word in song.rarest_words]
        page.columns(("word", "IDF", "uses"), words)
    if song.unique_words:
        page.heading(f"IDFs of the unique words ({song.unique_words:,}, of {song.words:,} sung)")
        quartiles = {"Q1": song.idf_q1, "median": song.idf_median, "Q3": song.idf_q3, "trimean": song.idf_trimean}
        page.flow(*[_text(f"{name} {idf:.4f}") for name, idf in quartiles.items() if idf is not None], gap=3)
    if song.words_without_idf:
        page.heading("Words with no IDF, which the score leaves out")
        page.items([_counted(word.word, word.count) for word in song.words_without_idf])
    if song.changed:
        page.heading("Changed by cleaning")
        page.items([_counted(f"{change.typed} → {change.cleaned}", change.count) for change in song.changed])
    if song.dropped:
        page.heading("Dropped by cleaning")
        page.items(
            [_counted(f'{piece.kind} "{one_line(piece.text, _LONGEST_QUOTE)}"', piece.count) for piece in song.dropped]
        )


def _print_artist(artist: ArtistExplanation) -> None:
    page = Page()
    page.flow(_text(artist.sentence), indent=0)
    page.flow(_text(artist.standing), indent=0)
    page.heading("Spread of their lyrics' scores")
    tallest = max(artist.histogram)
    for band, lyrics in enumerate(artist.histogram):
        label = f"{10 * band}-{10 * band + 10}".rjust(6) + str(lyrics).rjust(len(str(tallest)) + 2)
        bar = "█" * -(-lyrics * min(page.width - len(label) - 3, 40, tallest) // tallest)
        page.flow(_text(label), _text(bar, "cyan"))
    spread = {
        "lowest": artist.min_lns,
        "Q1": artist.q1_lns,
        "median": artist.median_lns,
        "Q3": artist.q3_lns,
        "highest": artist.max_lns,
    }
    write("\n")
    page.flow(*[_text(f"{name} {lns:.2f}") for name, lns in spread.items()], gap=3)
    if artist.career:
        page.heading("By year" + (f", without {counted(artist.undated, 'undated lyric')}" if artist.undated else ""))
        page.columns(("year", "lyrics", "LNS", "95% interval"), list(map(_career_row, artist.career)))
    _print_songs(page, "Most novel", artist.most_novel)
    _print_songs(page, "Plainest", artist.plainest)
    if artist.signature_words:
        page.heading("Signature words: in many of their lyrics, and rare elsewhere")
        words = [(word.word, f"{word.idf:.2f}", str(word.lyrics)) for word in artist.signature_words]
        page.columns(("word", "IDF", "lyrics"), words)


def _career_row(year: CareerYear) -> tuple[str, ...]:
    interval = "" if year.low_lns is None else f"{year.low_lns:.0f} to {year.high_lns:.0f}"
    return str(year.year), str(year.lyrics), f"{year.lns:.2f}", interval


def _print_songs(page: Page, heading: str, songs: Sequence[ArtistSong]) -> None:
    if songs:
        page.heading(heading)
    for song in songs:
        title = _text(f"{song.lns:6.2f}  {song.title or 'untitled'}")
        page.flow(title, _text(f"(song {song.song_id})", "dim"), hanging=8)


def _shaded(token: Token) -> Text:
    if not token.words:
        return _text(token.text, "dim")
    mark, style = _NO_IDF if token.idf is None else _SHADES[min(int(token.idf), len(_SHADES) - 1)]
    word = token.text.rstrip('.,;:!?")]”…')
    return _text(word + mark + token.text[len(word) :], style)


def _counted(text: str, count: int) -> str:
    return text if count == 1 else f"{text} ×{count}"
