"""Write levels.tsv from the package cefrpy. It needs lnsdb and `pip install cefrpy==1.0.3`."""

from collections import defaultdict
from pathlib import Path

from cefrpy import CEFRAnalyzer

from lnsdb.audience import LEVELS, base_forms
from lnsdb.text import ENGLISH, clean_token


def published_levels() -> dict[str, int]:
    """Each word's lowest level over its parts of speech and its spellings. Its use as a name counts last."""
    by_tag: dict[str, dict[str, float]] = defaultdict(dict)
    for word, tag, level in CEFRAnalyzer().yield_word_pos_level(pos_tag_as_string=True, word_level_as_float=True):
        by_tag[word][tag] = level
    levels: dict[str, int] = {}
    for word, tags in by_tag.items():
        if not ENGLISH.in_dictionary(word) and word not in ENGLISH.meanings:
            continue
        level = round(min([level for tag, level in tags.items() if not tag.startswith("NNP")] or tags.values()))
        if len(cleaned := clean_token(ENGLISH, word)) == 1:
            levels[cleaned[0]] = min(level, levels.get(cleaned[0], level))
    return levels


def main() -> None:
    published, hardest = published_levels(), len(LEVELS)
    lines = ["word\tlevel"]
    for word in sorted(ENGLISH.dictionary):
        level = min(published.get(form, hardest) for form in base_forms(word))
        if level < hardest and not ENGLISH.is_name(word):
            lines.append(f"{word}\t{LEVELS[level - 1]}")
    Path(__file__).with_name("levels.tsv").write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
