"""What a release says about itself: its data package, dataset card, citation, licences and cleaning rules."""

import hashlib
import json
import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lnsdb import __version__
from lnsdb.novelty import LONGEST, SHORTEST
from lnsdb.release.format import DESCRIPTOR, FORMAT_VERSION, PROFILES
from lnsdb.resources import DATA, render
from lnsdb.text import ENGLISH, RULES_VERSION

# SPDX ids that the Hugging Face Hub knows too, in lower case.
LICENCES = ("CC0-1.0", "CC-BY-4.0", "CC-BY-SA-4.0", "CC-BY-NC-4.0", "CC-BY-NC-SA-4.0")

_SUBTLEX = "SUBTLEX-US, by Marc Brysbaert and Boris New (2009)"
_SUBTLEX_LICENCE = {
    "name": "CC-BY-SA-4.0",
    "path": "licences/CC-BY-SA-4.0.txt",
    "title": "As lingfeat passed SUBTLEX-US on. Its authors state no licence that we could find; see README.md",
}
_SCOWL_LICENCE = {"path": "licences/SCOWL.txt", "title": "SCOWL's terms, for in_dictionary"}
_NOT_THE_PUBLISHERS = ("song_texts", "interpretations", "frequencies")
_LISTS_OF_RULES = ("accents.tsv", "british.tsv", "misspellings.tsv")
_SIZES = ("n<1K", "1K<n<10K", "10K<n<100K", "100K<n<1M", "1M<n<10M", "10M<n<100M")
# The Hub reads CSV with pandas, whose integers and booleans have no NULL.
_HUB_TYPES_WITH_NULLS = {"integer": "float64", "number": "float64"}
_HUB_TYPES = {"integer": "int64", "number": "float64", "boolean": "bool"}

Json = dict[str, Any]


@dataclass(frozen=True)
class Credits:
    title: str
    authors: Sequence[str]
    licence: str | None


def write_documents(folder: Path, resources: list[Json], method: Json, credits: Credits) -> None:
    """`method` tells how the scores were made. The release's version is a checksum of its tables."""
    version = hashlib.sha256("".join(resource["hash"] for resource in resources).encode()).hexdigest()[:12]
    # The package itself has no licence, because a resource that states none would inherit it.
    package = {
        "$schema": f"{PROFILES}/datapackage.json",
        "name": "-".join(re.findall("[a-z0-9]+", credits.title.lower())) or "lnsdb-release",
        "title": credits.title,
        "version": version,
        "contributors": [{"title": name, "roles": ["creator"]} for name in credits.authors],
        "lnsdb": {"format_version": FORMAT_VERSION, "lnsdb_version": __version__, **method},
        "resources": [resource | _rights(resource["name"], method, credits) for resource in resources],
    }
    authors = list(map(_author, dict.fromkeys(credits.authors) or ["anonymous"]))
    citation = {"title": credits.title, "version": version, "license": credits.licence, "authors": authors}
    metadata = _yaml(_card_metadata(resources, method, credits))
    documents = {
        DESCRIPTOR: json.dumps(_filled(package), indent=2, ensure_ascii=False) + "\n",
        "README.md": f"---\n{metadata}---\n\n{_card(resources, method, credits)}",
        # Unquoted, a version such as 17e003 would be a number in YAML 1.2.
        "CITATION.cff": _yaml(citation, quotes='"') + render("release/citation.yaml"),
    }
    for name, text in documents.items():
        (folder / name).write_bytes(text.encode())
    copies = {f"licences/{path.name}": path for path in (ENGLISH.lexicon / "licences").glob("*.txt")}
    copies["licences/MIT.txt"] = DATA / "release" / "MIT.txt"
    if method["rules_version"] == RULES_VERSION:
        copies |= {f"cleaning_rules/{path.parent.name}/{path.name}": path for path in (DATA / "rules").glob("*/[!.]*")}
        copies |= {f"cleaning_rules/{name}": ENGLISH.lexicon / name for name in _LISTS_OF_RULES}
    for name, source in copies.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / name)


def _rights(table: str, method: Json, credits: Credits) -> Json:
    """A table's licences and sources. The publisher's licence covers only what the publisher made."""
    licences = [{"name": credits.licence}] if credits.licence and table not in _NOT_THE_PUBLISHERS else []
    has_subtlex = table in ("words", "frequencies") and _uses_subtlex(method)
    licences += [_SUBTLEX_LICENCE] * has_subtlex + [_SCOWL_LICENCE] * (table == "words")
    return _filled({"licenses": licences, "sources": [{"title": _SUBTLEX}] * has_subtlex})


def _card_metadata(resources: list[Json], method: Json, credits: Credits) -> Json:
    """The Hub reads each table as one configuration."""
    licences = [credits.licence or "other", *[_SUBTLEX_LICENCE["name"]] * _uses_subtlex(method)]
    configs = [_config(resource) for resource in resources if resource["rows"]]
    configs[0]["default"] = True
    return {
        "pretty_name": credits.title,
        "license": list(dict.fromkeys(map(str.lower, licences))),
        "language": ["en"],
        "tags": ["music", "lyrics", "lexical-novelty", "bag-of-words"],
        "size_categories": [_SIZES[max(len(str(resources[0]["rows"])) - 3, 0)]],
        "configs": configs,
    }


def _config(resource: Json) -> Json:
    config = {"config_name": resource["name"], "data_files": resource["path"]}
    if resource["format"] == "csv":  # The id 0001 is text, and "null" and "nan" are words.
        features = list(map(_feature, resource["schema"]["fields"]))
        config |= {"keep_default_na": False, "na_values": [""], "features": features}
    return config


def _feature(field: Json) -> Json:
    types = _HUB_TYPES if field["constraints"]["required"] else _HUB_TYPES_WITH_NULLS
    return {"name": field["name"], "dtype": types.get(field["type"], "string")}


def _card(resources: list[Json], method: Json, credits: Credits) -> str:
    release = {"resources": resources, "method": method, "credits": credits, "uses_subtlex": _uses_subtlex(method)}
    software = {"version": __version__, "rules_version": RULES_VERSION, "shortest": SHORTEST, "longest": LONGEST}
    return render("release/card.md", **release, lnsdb=software, markdown=_markdown, json=json.dumps)


def _uses_subtlex(method: Json) -> bool:
    return method["frequencies"]["name"] == "SUBTLEX-US"


def _author(name: str) -> Json:
    family, _, given = map(str.strip, name.partition(","))
    return {"family-names": family, "given-names": given} if family and given else {"name": name}


def _filled(document: Json) -> Json:
    """Both standards refuse an entry that is empty."""
    return {key: entry for key, entry in document.items() if entry}


def _yaml(document: Json, quotes: str | None = None) -> str:
    import yaml

    return yaml.safe_dump(_filled(document), sort_keys=False, allow_unicode=True, width=120, default_style=quotes)


def _markdown(text: str) -> str:
    return re.sub(r"[\\`*\[\]<>|&#!]|(?<!\w)_", r"\\\g<0>", " ".join(text.split()))
