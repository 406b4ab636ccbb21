"""One artist's scores, and their career by year."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from lnsdb.ask import ArtistExplanation
from lnsdb.report.parts import Plot
from lnsdb.report.plots.marks import year_axis
from lnsdb.report.plots.style import BLUE, ORANGE, new_figure
from lnsdb.report.terms import definition
from lnsdb.wording import counted, one_line


def artist_plot(artist: ArtistExplanation) -> Plot:
    key, counts = "The dashed line is the artist's score.", f"{counted(artist.lyrics, 'lyric')}."
    alt = f"Bars of the artist's lyrics, half of which score from {artist.q1_lns:.0f} to {artist.q3_lns:.0f}."
    if _has_career(artist):
        key += " A dot is a year's typical score, larger for more lyrics, with its 95% interval where there are enough."
        counts += f" The years leave out {counted(artist.undated, 'lyric')} without one." if artist.undated else ""
        alt += f" By year: {'; '.join(f'{each.year}, {each.lns:.0f}' for each in artist.career)}."
    return Plot(
        "artist",
        f"How unusual are the words of {one_line(artist.artist, 60)}?",
        key=key,
        counts=counts,
        alt=alt,
        draw=partial(_draw, artist),
        definition=definition("lns"),
        reading=f"{artist.sentence} {artist.standing}",
    )


def _has_career(artist: ArtistExplanation) -> bool:
    return len(artist.career) > 1


def _draw(artist: ArtistExplanation) -> Figure:
    figure = new_figure(4.2 if _has_career(artist) else 2.6)
    if _has_career(artist):
        career, spread = figure.subplots(2, height_ratios=[3, 2])
        _draw_career(career, artist)
    else:
        spread = figure.add_subplot()
    spread.bar(np.arange(5, 100, 10), artist.histogram, 9, color=BLUE)
    spread.axvline(artist.lns, color=ORANGE, linewidth=1.3, linestyle="--")
    spread.set(xlabel="LNS", ylabel="Lyrics", xlim=(-1, 101))
    spread.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    return figure


def _draw_career(axes: Axes, artist: ArtistExplanation) -> None:
    rows = [(each.year, each.lyrics, each.lns, each.low_lns, each.high_lns) for each in artist.career]
    years, lyrics, scores, low, high = np.array(rows, float).T
    axes.vlines(years, low, high, BLUE, alpha=0.35, linewidth=3)
    axes.scatter(years, scores, 8 + 42 * lyrics / lyrics.max(), BLUE, linewidths=0, zorder=3)
    axes.axhline(artist.lns, color=ORANGE, linewidth=1.3, linestyle="--")
    axes.set(ylabel="LNS", ylim=(-4, 104), yticks=range(0, 101, 25))
    year_axis(axes, 6)
