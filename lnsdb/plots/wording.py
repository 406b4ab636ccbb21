"""Numbers as they are written in sentences and labels."""


def number(value: float) -> str:
    """About three significant digits, never in scientific notation unless tiny."""
    if abs(value) >= 100:
        return f"{value:,.0f}"
    return f"{value:.1f}" if abs(value) >= 10 else f"{value:.3g}"


def percent(share: float) -> str:
    """A share that is not quite none or all is not rounded to it."""
    if 0 < share < 0.001 or 0.999 < share < 1:
        return "under 0.1%" if share < 0.5 else "over 99.9%"
    return f"{share:.1%}".replace(".0%", "%")


def p_value(p: float) -> str:
    return "p < .001" if p < 0.001 else f"p = {p:.3f}".replace("0.", ".")


def strength(r: float) -> str:
    """A correlation's size in a word."""
    return next(
        word
        for least, word in ((0.5, "strongly"), (0.3, "moderately"), (0.1, "slightly"), (0, "barely"))
        if abs(r) >= least
    )
