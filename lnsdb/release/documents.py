"""What a release says about itself: its data package, dataset card, citation, licences and cleaning rules."""

import hashlib
import json
import re
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from string import Template
from typing import Any

from lnsdb import __version__
from lnsdb.release.format import DESCRIPTOR, FORMAT_VERSION
from lnsdb.resources import DATA
from lnsdb.text import ENGLISH, RULES_VERSION

# SPDX ids that the Hugging Face Hub knows too, in lower case.
LICENCES = ("CC0-1.0", "CC-BY-4.0", "CC-BY-SA-4.0", "CC-BY-NC-4.0", "CC-BY-NC-SA-4.0")

# Each word list: its credit, where a release uses it, and its licence's file.
_SUBTLEX = "SUBTLEX-US, by Marc Brysbaert and Boris New (2009)"
_WORD_LISTS = (
    ("SCOWL, by Kevin Atkinson and its contributors", "`in_dictionary`, accents", "SCOWL"),
    ("VarCon, by Kevin Atkinson and Benjamin Titze", "British spellings", "SCOWL"),
    ("Lists of common misspellings, by Wikipedia's editors", "Misspellings", "CC-BY-SA-3.0"),
)
_LISTS_OF_RULES = ("accents.tsv", "british.tsv", "misspellings.tsv")
_SIZES = ("n<1K", "1K<n<10K", "10K<n<100K", "100K<n<1M", "1M<n<10M", "10M<n<100M")

Json = dict[str, Any]


@dataclass(frozen=True)
class Credits:
    title: str
    authors: Sequence[str]
    licence: str | None


def write_documents(folder: Path, resources: list[Json], method: Json, credits: Credits) -> None:
    """`method` tells how the scores were made. The release's version is a checksum of its tables."""
    version = hashlib.sha256("".join(resource["hash"] for resource in resources).encode()).hexdigest()[:12]
    package = {
        "name": "-".join(re.findall("[a-z0-9]+", credits.title.lower())) or "lnsdb-release",
        "title": credits.title,
        "version": version,
        **(
            {"contributors": [{"title": name, "role": "author"} for name in credits.authors]} if credits.authors else {}
        ),
        **({"licenses": [{"name": credits.licence}]} if credits.licence else {}),
        "sources": [{"title": credit} for credit, _, _ in _word_lists(method)],
        "lnsdb": {"format_version": FORMAT_VERSION, "lnsdb_version": __version__, **method},
        "resources": resources,
    }
    documents = {
        DESCRIPTOR: json.dumps(package, indent=2, ensure_ascii=False) + "\n",
        "README.md": "\n".join(
            ["---", *_card_metadata(resources, credits), "---", "", _card(resources, method, credits)]
        ),
        "CITATION.cff": "\n".join([*_citation(credits, version), _template("references.yaml")]),
    }
    for name, text in documents.items():
        (folder / name).write_bytes(text.encode())
    copies = {f"licences/{path.name}": path for path in (ENGLISH.lexicon / "licences").glob("*.txt")}
    if method["rules_version"] == RULES_VERSION:
        copies |= {f"cleaning_rules/{path.parent.name}/{path.name}": path for path in (DATA / "rules").glob("*/[!.]*")}
        copies |= {f"cleaning_rules/{name}": ENGLISH.lexicon / name for name in _LISTS_OF_RULES}
    for name, source in copies.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / name)


def _card_metadata(resources: list[Json], credits: Credits) -> Iterator[str]:
    """The Hub reads each table as one configuration."""
    yield f"pretty_name: {_yaml(credits.title)}"
    yield f"license: {(credits.licence or 'other').lower()}"
    yield "language: [en]"
    yield "tags: [music, lyrics, lexical-novelty, bag-of-words]"
    yield f"size_categories: [{_SIZES[max(len(str(resources[0]['rows'])) - 3, 0)]}]"
    yield "configs:"
    for resource in resources:
        if resource["rows"]:
            yield f"- config_name: {resource['name']}"
            yield f"  data_files: {resource['path']}"
            if resource is resources[0]:
                yield "  default: true"
            if resource["format"] == "csv":  # "null" and "nan" are words.
                yield from ("  keep_default_na: false", '  na_values: [""]')


def _card(resources: list[Json], method: Json, credits: Credits) -> str:
    rows = {resource["name"]: resource["rows"] for resource in resources}
    is_csv = resources[0]["format"] == "csv"
    frequencies = method["frequencies"]
    corpus = _SUBTLEX if frequencies["name"] == "SUBTLEX-US" else "the publisher's own frequency table"
    return Template(_template("card.md")).substitute(
        title=_markdown(credits.title),
        songs=f"{rows['song_scores']:,}",
        lyrics=f"{rows['lyric_scores']:,}",
        contents="It includes the lyrics' text." if "song_texts" in rows else "It holds no lyric text or word order.",
        format="CSV" if is_csv else "Parquet",
        csv_note="\nText that a spreadsheet would run as a formula has an apostrophe put before it." if is_csv else "",
        lnsdb_version=__version__,
        rules_version=method["rules_version"],
        rules_note=", which are in `cleaning_rules/`" if method["rules_version"] == RULES_VERSION else "",
        frequencies=f"{corpus}, of {frequencies['documents']:,} documents",
        calibration=_calibration(method["calibration"]),
        companions="".join(
            f"\nThe {name} were made with these settings: `{json.dumps(method[name])}`.\n"
            for name in ("measures", "subjects")
            if method[name]
        ).rstrip(),
        licence=f"The scores and metadata are under {credits.licence}."
        if credits.licence
        else "The publisher has stated no licence for the scores and metadata.",
        sources="\n".join(
            f"| {credit} | {use} | [{licence}](licences/{licence}.txt) |"
            for credit, use, licence in _word_lists(method)
        ),
        tables="\n\n".join(map(_table_section, resources)),
    )


def _calibration(calibration: Json | None) -> str:
    if calibration is None:
        return "This release has no calibration, and so no `lns`."
    whose = "lnsdb's reference corpus" if calibration["name"] == "reference" else "the publisher's corpus"
    return (
        f"The calibration made {calibration['draws']:,} draws a length, with seed {calibration['seed']}, "
        f"from {calibration['lyrics']:,} lyrics of {whose}."
    )


def _word_lists(method: Json) -> list[tuple[str, str, str]]:
    uses = "Frequencies and IDFs; cleaning" if method["frequencies"]["name"] == "SUBTLEX-US" else "Cleaning"
    return [(_SUBTLEX, uses, "CC-BY-SA-4.0"), *_WORD_LISTS]


def _table_section(resource: Json) -> str:
    columns = (
        f"| {_markdown(field['name'])} | {field['type']} | {field['description']} |"
        for field in resource["schema"]["fields"]
    )
    heading = f"### {resource['path']}\n\n{resource['description']} Rows: {resource['rows']:,}.\n"
    return "\n".join([heading, "| Column | Type | Meaning |", "|---|---|---|", *columns])


def _citation(credits: Credits, version: str) -> Iterator[str]:
    yield "cff-version: 1.2.0"
    yield "message: If you use this dataset, please cite it and the works in its references."
    yield "type: dataset"
    yield f"title: {_yaml(credits.title)}"
    yield f"version: {_yaml(version)}"
    if credits.licence:
        yield f"license: {credits.licence}"
    yield "authors:"
    for author in dict.fromkeys(credits.authors) or ["anonymous"]:
        family, _, given = map(str.strip, author.partition(","))
        if family and given:
            yield f"  - {{family-names: {_yaml(family)}, given-names: {_yaml(given)}}}"
        else:
            yield f"  - name: {_yaml(author)}"


def _template(name: str) -> str:
    return (DATA / "release" / name).read_text(encoding="utf-8")


def _yaml(text: str) -> str:
    return json.dumps("".join(filter(str.isprintable, " ".join(text.split()))), ensure_ascii=False)


def _markdown(text: str) -> str:
    return re.sub(r"[\\`*\[\]<>|&#!]|(?<!\w)_", r"\\\g<0>", " ".join(text.split()))
