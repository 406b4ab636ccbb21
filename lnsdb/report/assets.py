"""The page's style and script."""

from lnsdb.resources import DATA


def style_sheet() -> str:
    """CSS whose colours are variables, for a light and a dark theme. Figures on a page take theirs from it."""
    return (DATA / "report" / "page.css").read_text(encoding="utf-8")


def script() -> str:
    """JavaScript that lets a page's tables be searched and sorted."""
    return (DATA / "report" / "page.js").read_text(encoding="utf-8")
