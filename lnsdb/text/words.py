"""One raw token to the words that it stands for (Ellis et al. 2015, section 3.3)."""

import re

_WORD = re.compile(r"[^\W\d_]+")


def clean_token(token: str) -> tuple[str, ...]:
    """The lower-case words of one token, which is a run of text between white space."""
    return tuple(_WORD.findall(token.lower()))
