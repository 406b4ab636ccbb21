"""Write docs/schema.md from the comments of a new database: python docs/generate_schema.py"""

import tempfile
from pathlib import Path

import lnsdb
from lnsdb.resources import DATA

PAGE = Path(__file__).with_name("schema.md")
INTRODUCTION = """# Schema

The public relations and macros, as the database's own comments describe them. `lnsdb info relations` and
`lnsdb info NAME` print the same. Section numbers are those of Ellis et al. (2015). Other tables and views are
working parts, and may change.

`python docs/generate_schema.py` makes this page from `sql/glossary.toml` and each view's first sentence.
"""


def page(db: "lnsdb.database.Database") -> str:
    relations = db.info("relations")["relations"].fetchall()
    lines = [INTRODUCTION, "| Name | Kind | Description |", "|---|---|---|"]
    for name, kind, description in relations:
        label = f"`{name}`" if kind == "macro" else f"[`{name}`](#{name})"
        lines.append(f"| {label} | {kind} | {description} |")
    heading = None
    for relation, column, type_name, description in db.info("columns")["columns"]:
        if relation != heading:
            heading = relation
            lines += ["", f"## {relation}", "", "| Column | Type | Meaning |", "|---|---|---|"]
        lines.append(f"| `{column}` | {type_name} | {description} |")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        database = lnsdb.connect(Path(folder) / "sample.duckdb")
        database.load_lyrics(DATA / "sample" / "songs.csv")
        PAGE.write_text(page(database), encoding="utf-8")
