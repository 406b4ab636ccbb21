"""A figure as an element of a web page."""

import hashlib
from xml.etree import ElementTree

from lnsdb.report.plots.style import COLOURS

_THEMED = {colour: f"var(--{name}, {colour})" for name, colour in COLOURS.items()}
_ROOT = {"xmlns": "http://www.w3.org/2000/svg", "role": "img", "stroke-linejoin": "round"}


def inline_svg(svg: str, alt: str) -> str:
    """An <svg> in the page's colours. It has no style or script, so a strict content security policy allows it."""
    root = ElementTree.fromstring(svg)
    # Ids must differ from those of the page's other figures.
    prefix = "f" + hashlib.sha256(alt.encode()).hexdigest()[:6]
    for element in root.iter():
        element.tag = _local(element.tag)
        element[:] = [child for child in element if _local(child.tag) not in ("style", "metadata")]
        element.attrib = _attributes(element, prefix)
        element.tail = None
    root.attrib |= _ROOT | {"aria-label": alt}
    return ElementTree.tostring(root, "unicode")


def _attributes(element: ElementTree.Element, prefix: str) -> dict[str, str]:
    attributes = {_local(name): value for name, value in element.items()}
    for declaration in filter(None, attributes.pop("style", "").split("; ")):
        name, value = declaration.split(": ", 1)
        attributes[name] = _THEMED.get(value, value)
    if (name := attributes.pop("id", "")) and element.tag != "g":
        attributes["id"] = prefix + name
    for reference in attributes.keys() & {"href", "clip-path"}:
        attributes[reference] = attributes[reference].replace("#", f"#{prefix}")
    return attributes


def _local(name: str) -> str:
    return name.rpartition("}")[2]
