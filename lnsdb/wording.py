"""Numbers and names as they are written in sentences and labels."""

import re
from collections.abc import Iterable, Sequence

_CONTROLS = "[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]"


def number(value: float) -> str:
    """About three significant digits, never in scientific notation unless tiny."""
    if abs(value) >= 100:
        return f"{value:,.0f}"
    return f"{value:.1f}" if abs(value) >= 10 else f"{value:z.3g}"


def counted(count: int, noun: str) -> str:
    """As in "1 song" and "1,200 songs"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def percent(share: float) -> str:
    """A share that is not quite none or all is not rounded to it."""
    if 0 < share < 0.001 or 0.999 < share < 1:
        return "under 0.1%" if share < 0.5 else "over 99.9%"
    return f"{share:.1%}".replace(".0%", "%")


def p_value(p: float) -> str:
    return "p < .001" if p < 0.001 else f"p = {p:.3f}".replace("0.", ".")


def moves(r: float, p: float) -> str:
    """What one thing does as another grows, given their correlation."""
    if p >= 0.05:
        return "shows no clear link"
    if abs(r) < 0.1:
        return "barely changes"
    degree = "slightly" if abs(r) < 0.3 else "moderately" if abs(r) < 0.5 else "strongly"
    return f"{'falls' if r < 0 else 'rises'} {degree}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def printable(text: str) -> str:
    """Text that cannot break a line, XML or a layout, nor drive a terminal."""
    return text if text.isprintable() else re.sub(_CONTROLS, " ", text)


def one_line(text: str, longest: int) -> str:
    """A user's text, printable and cut to length."""
    text = " ".join(printable(text[: 4 * longest]).split())
    return text if len(text) <= longest else text[: longest - 1].rstrip() + "…"


def quoted_names(names: Iterable[str]) -> str:
    """Names for a one-line message."""
    shown = [f'"{" ".join(name.split())[:60]}"' for name in names]
    return ", ".join(shown[:40]) + (f" and {len(shown) - 40} more" if len(shown) > 40 else "")


def and_list(names: Sequence[str], conjunction: str = "and") -> str:
    """As in "a, b and c"."""
    return f" {conjunction} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
