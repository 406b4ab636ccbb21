"""The words that a word may be an inflection of."""


def base_forms(word: str) -> set[str]:
    """The word itself and its dictionary forms: "walk" for "walked", and "burn" for "burning"."""
    from simplemma import lemmatize

    forms = {word, lemmatize(word, lang="en").lower()}
    # simplemma leaves a participle alone if it is also a noun or an adjective. The past tense shows its verb.
    if word.endswith("ing") and len(word) > len("thing"):
        past = word.removesuffix("ing") + "ed"
        forms |= {lemmatize(past, lang="en").lower()} - {past}
    return forms
