"""TTML, with Apple's and AMLL's extensions, and OpenLyrics."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring

_AMLL_ROLES = {"musicName": "title", "artists": "artist", "album": "album"}
_UNSUNG_ELEMENTS = ("comment", "metadata", "desc", "rt")
_UNSUNG_ROLES = ("x-translation", "x-roman")
_UNSUNG_RUBY = ("text", "textContainer", "delimiter")
_BREAK = "\0"  # No XML holds it, so it outlasts the folding of white space.


def read_ttml(text: str) -> dict[str, str]:
    root = _parse(text)
    song = {"title": title} if (title := root.findtext("head//title")) else {}
    for key, role in _AMLL_ROLES.items():
        if values := [meta.get("value", "") for meta in root.iterfind(f"head//meta[@key='{key}']")]:
            song[role] = "; ".join(values) if role == "artist" else values[0]
    lines = []
    for paragraph in _in_first_language(root.findall("body//p"), root.findall("body/div")):
        # Where the spans hold the spaces, the indentation between them is none.
        has_own_spaces = any(
            not len(span) and re.search(r"\A | \Z", span.text or "") for span in paragraph.iter("span")
        )
        pieces = [piece for piece in _pieces(paragraph) if not (has_own_spaces and piece.isspace() and "\n" in piece)]
        lines.append(_folded(pieces))
    return song | {"lyrics": "\n".join(lines)}


def read_openlyrics(text: str) -> dict[str, str]:
    """Its authors are writers, and so no artist."""
    root = _parse(text)
    stated = {"title": root.findtext("properties/titles/title"), "year": root.findtext("properties/released")}
    verses = [verse for verse in root.iterfind("lyrics/verse") if not verse.get("translit")]
    languages = [verse.get("lang") for verse in verses]
    original = root.find("properties/titles/title[@original='true']")
    if original is not None and original.get("lang") in languages:
        stated["title"] = original.text
        languages.insert(0, original.get("lang"))
    sung = [verse for verse in verses if verse.get("lang") in (languages[0], None)]
    lyrics = "\n\n".join("\n".join(_folded(list(_pieces(lines))) for lines in verse) for verse in sung)
    return {role: name for role, name in stated.items() if name} | {"lyrics": lyrics}


def _parse(text: str) -> Element:
    """The document, without its namespaces."""
    if "<!ENTITY" in text:
        raise ValueError("it defines entities")
    root = fromstring(text.strip())
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {name.rpartition("}")[2]: value for name, value in element.items()}
    return root


def _in_first_language(paragraphs: list[Element], divisions: list[Element]) -> list[Element]:
    """Captions may have a division for each language."""
    languages = [division.get("lang") for division in divisions]
    others = {p for division in divisions if division.get("lang") not in (languages[0], None) for p in division}
    return [paragraph for paragraph in paragraphs if paragraph not in others and _is_sung(paragraph)]


def _is_sung(element: Element) -> bool:
    is_aside = element.get("role") in _UNSUNG_ROLES or element.get("ruby") in _UNSUNG_RUBY
    return not is_aside and element.tag not in _UNSUNG_ELEMENTS


def _pieces(element: Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        if child.tag in ("br", "line"):
            yield _BREAK
        elif child.get("role") == "x-bg":  # Backing vocals follow the last word with no space.
            yield " "
        if _is_sung(child):
            yield from _pieces(child)
        yield child.tail or ""


def _folded(pieces: list[str]) -> str:
    return "\n".join(" ".join(line.split()) for line in "".join(pieces).split(_BREAK)).strip()
