"""ChordPro, by https://www.chordpro.org/chordpro/chordpro-directives/."""

import re

EXTENSIONS = (".cho", ".chopro", ".chordpro", ".chord", ".crd", ".pro")
# Not {chorus}, which is also how people label a plain lyric.
SURE_DIRECTIVE = re.compile(r"^[ \t]*\{ *(?:(?:title|t|artist|meta) *:|(?:soc|sov)\}|start_of_\w)", re.I | re.M)

_DIRECTIVE = re.compile(r"\{ *(\w+)(?:-!?\w+!?)?[: ]*+(.*)\}")
_ROLES = {"t": "title"} | {role: role for role in ("title", "artist", "album", "year", "genre")}
_UNSUNG_PARTS = ("tab", "grid", "grille", "abc", "ly", "svg", "textblock", "strum")
_STARTS_UNSUNG = {"sot", "sog", *(f"start_of_{part}" for part in _UNSUNG_PARTS)}
_ENDS_UNSUNG = {"eot", "eog", *(f"end_of_{part}" for part in _UNSUNG_PARTS)}
# Chords and annotations, directives within a line, and Pango markup.
_NOT_WORDS = re.compile(
    r"\[[^\[\]]*\]|\{\w+(?::[^{}]*)?\}|</?(?:span|b|i|u|s|big|small|su[bp]|tt|sym|img|strut)\b[^<>]*>"
)


def read_chordpro(text: str) -> list[dict[str, str]]:
    songs: list[tuple[dict[str, str], list[str]]] = [({}, [])]
    is_sung = True
    text = re.sub(r"\\u([\da-fA-F]{4})", lambda escape: chr(int(escape[1], 16)), re.sub(r"\\\r?\n[ \t]*", "", text))
    for line in map(str.strip, text.splitlines()):
        names, lines = songs[-1]
        if not (directive := _DIRECTIVE.fullmatch(line)) or "}" in directive[2].partition("{")[0]:
            if is_sung and not line.startswith("#"):
                lines.append(re.sub(r"(?<=\w)-{2,}(?=\w)", "-", _NOT_WORDS.sub("", line)))
            continue
        name, value = directive[1].lower(), directive[2].strip()
        if name == "meta":
            name, _, value = value.partition(" ")
        role = _ROLES.get(name.lower())
        if name in ("new_song", "ns") or (role == "title" and role in names and any(lines)):
            songs.append((names := {}, []))
        if role and (value := re.sub(r"""^(["'])(.*)\1$""", r"\2", value.strip())):
            names[role] = f"{names[role]}; {value}" if role == "artist" and role in names else names.get(role, value)
        is_sung = name in _ENDS_UNSUNG or (is_sung and name not in _STARTS_UNSUNG)
    found = [names | {"lyrics": "\n".join(lines).strip()} for names, lines in songs if names or any(lines)]
    return found or [{"lyrics": ""}]
