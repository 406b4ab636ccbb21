"""Tells credits from sung words that look like them."""

import re

from lnsdb.text.language import Language
from lnsdb.text.unsung.labels import has_name, is_capitalised, is_personal, shape, words_of
from lnsdb.text.unsung.rulebook import vocabulary


def is_credit(language: Language, found: re.Match[str]) -> bool:
    """Whether the group `who` names somebody: "Written by Ana Bo", but not "Written by the wind"."""
    who = found["who"].strip()
    words = words_of(who)
    if not words or "@" in who:
        return True
    letters = shape(language, who)
    role = found.string[found.start() : found.start("who")]
    if not is_personal(letters) and not set(vocabulary(language, "never_sung_credit")).isdisjoint(
        words_of(role.lower())
    ):
        return True
    if role.rstrip().endswith((":", "：")):
        return is_capitalised(language, who) or (not is_personal(letters) and has_name(language, who[:40]))
    if is_personal(letters[:2]):
        return False
    # Capitals show a name only in a line that does not give one to every word.
    if role.rstrip(" -").endswith(("by", "at")) and any(not word.islower() for word in words[:2]):
        return is_capitalised(language, who) or not is_personal(letters)
    if letters[0] in "df":
        return is_capitalised(language, who) and has_name(language, who)
    return not is_personal(letters) and (
        has_name(language, who[:40]) or (len(words) > 1 and is_capitalised(language, who))
    )
