"""The calibrated lengths, in unique words. They stand in macros, since stored views need them without Python."""

from lnsdb.resources import SQL

SHORTEST, LONGEST = (
    int((SQL / "macros" / f"{macro}.sql").read_text(encoding="utf-8").split()[-1])
    for macro in ("shortest_length", "longest_length")
)
