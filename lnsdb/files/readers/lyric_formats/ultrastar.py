"""UltraStar's karaoke files: a head of #KEY:value lines, and then a line for each syllable."""

import re

# Its type, beat, length and pitch. Any further space belongs to the syllable, and parts two words.
NOTE = re.compile(r"^[:*FRG][ \t]*-?\d+[ \t]+-?\d+[ \t]+-?\d+[ \t]?([^\r\n]*)", re.MULTILINE)
_ROLES = ("title", "artist", "album", "year", "genre")


def read_ultrastar(text: str) -> dict[str, str]:
    song, syllables = {}, []
    rows = text.splitlines()
    if all(row.endswith(" ") for row in rows if row):  # Then those spaces part no words.
        rows = [row[:-1] for row in rows]
    for line in rows:
        if line.startswith("#"):
            key, _, value = line[1:].partition(":")
            if key.strip().lower() in _ROLES and value.strip():
                song[key.strip().lower()] = value.strip()
        elif note := NOTE.match(line):
            syllables.append(note[1].replace("~", ""))  # A tilde holds the vowel over another note.
        elif line.startswith(("-", "P")):  # The end of a phrase, or the other singer's part.
            syllables.append("\n")
        elif line.strip() == "E":
            break
    lines = (" ".join(line.split()) for line in "".join(syllables).splitlines())
    return song | {"lyrics": "\n".join(filter(None, lines))}
