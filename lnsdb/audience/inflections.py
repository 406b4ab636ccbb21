"""The words that a word may be an inflection of."""

import re

# simplemma gives one lemma for a spelling, and for these it is not the verb.
_IRREGULAR = {
    "bent": "bend",
    "broke": "break",
    "felt": "feel",
    "gone": "go",
    "left": "leave",
    "shook": "shake",
    "shot": "shoot",
    "thought": "think",
    "won": "win",
}
# It also leaves a regular form alone if that is a noun or an adjective too. The first rule that fits gives the stems.
_REGULAR = {
    r"(.{2,})ies": ["y"],  # skies
    r"(.{3,}[^isu])s": [""],  # remains, but not "news"
    r"(.*[^aeiou][aeiou][^aeiouwxy])(?:ing|ed)": ["e"],  # staring, which is no form of "star"
    r"(.{3,}[^e]|.*[aeiou]x|[aeiou][^aeiou]{2})(?:ing|ed)": ["", "e"],  # beating, freezing, fixed, ending
    r"(.{3,}e)ing": [""],  # agreeing
}


def base_forms(word: str) -> set[str]:
    """The word itself and its dictionary forms: "walk" for "walked", and "burn" for "burning"."""
    from simplemma import lemmatize

    forms = {word, lemmatize(word, lang="en").lower(), _IRREGULAR.get(word, word)}
    for pattern, endings in _REGULAR.items():
        if stem := re.fullmatch(pattern, word):
            return forms | {stem[1] + ending for ending in endings}
    return forms
