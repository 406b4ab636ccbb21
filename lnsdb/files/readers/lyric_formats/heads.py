"""The names that a plain lyric states above its first line."""

import re

_ROLES = {
    **dict.fromkeys(("title", "song", "song title", "song name", "track title", "track name"), "title"),
    **dict.fromkeys(("artist", "artists", "artist name", "band", "performer"), "artist"),
    **dict.fromkeys(("year", "released", "release date"), "year"),
    **dict.fromkeys(("genre", "genres"), "genre"),
    "album": "album",
}
_KEYS = "|".join(_ROLES)
_RULE = r"[-=_*~#+]{3,}+[ \t\r]*+"
_FIELD = re.compile(rf"[ \t#*]*+({_KEYS})[ \t*]*+[:：][ \t*]*+(.{{0,150}}+)$", re.IGNORECASE)
_OTHER_FIELD = re.compile(
    r"(?i)[ \t#*]*+(?:lyrics:\s*$|(?:url|track|track number|id|language|date|length|duration) *:.{0,200}$)"
)
_CREDIT = re.compile(r"[\w ()]{1,25}: *\S")
_FRONT_MATTER = re.compile(
    r"\s*+(---|\+\+\+)[ \t\r]*+\n([\w-]+ ?[:=].*\n(?:.*\n){0,100}?)(?:\1|\.\.\.)[ \t\r]*+(?:\n|\Z)"
)
_FRONT_MATTER_FIELD = re.compile(rf"(?im)^({_KEYS}) ?[:=][ \t]*+(.*(?:\n[ \t]*- .*)*)")
_UNDERLINED = re.compile(rf"\s*+([^\W_].{{0,99}}+)\n({_RULE})\n")
_MAY_HAVE_HEAD = re.compile(rf"\s*+(?:.{{0,200}}+\n\s*+)?(?:[-=_*~#+]{{3}}|[#* ]*+(?i:{_KEYS})[ \t*]*+[:：])")
# A heading within one song: a section, who sings it and how, or a part of its page.
SECTION = re.compile(
    r"""(?ix)\W*+(?:\d++\W*+|(?:\d\w*+\W*+|pre\W?|post\W?|(?:first|second|third|last|final|guitar)\ )?
    (?: verse|chorus|intro|outro|bridge|hook|refrain|solo|part|interlude|instrumental|coda|ending|stanza
      | vers|verso|stro(?:phe|fa)|estrof[ae]|couplet|coro|estribillo|ritornello|refr(?:ão|en|ein)|puente|pont
      | spoken|sung|rap|both|all|together|choir|lyrics|chords|notes|credits|translation
    )(?:\W*+(?:\d++|\b(?:[ivx]++|one|two|three|four|[a-d])\b))?\ *+(?:[:(\[].*+|-\ .*+|x\d|\W*+))$"""
)
# Authors, and the number of the song, in either order. Then the copyright and the licence.
_SONGSELECT_FOOT = re.compile(r"\n(?:[ \t\r]*+\n.+\n)?CCLI Song ?#")


def split_head(text: str) -> dict[str, str]:
    """The lyric without the lines that name it, and those names."""
    if "#" in text and (foot := _SONGSELECT_FOOT.search(text)):
        title, *rest = re.split(r"\n\s*\n", text[: foot.start()].strip(), maxsplit=1)
        if rest and "\n" not in title:
            return {"title": title, "lyrics": rest[0]}
        text = text[: foot.start()]
    if not _MAY_HAVE_HEAD.match(text):
        return {"lyrics": text}
    names = {}
    if front := _FRONT_MATTER.match(text):
        names = {
            _ROLES[key.lower()]: _front_matter_value(value) for key, value in _FRONT_MATTER_FIELD.findall(front[2])
        }
        text = text[front.end() :]
    elif (heading := _UNDERLINED.match(text)) and _is_title(heading):
        names, text = {"title": re.sub(r"(?i)[ -]+lyrics$", "", heading[1].strip())}, text[heading.end() :]
    lines, end = text.splitlines(keepends=True), 0
    kept: list[str] = []
    fields: dict[str, str] = {}
    for number, line in enumerate(lines):
        if field := _FIELD.match(line):
            fields.setdefault(_ROLES[field[1].lower()], field[2].strip(" \r*"))
        elif line.strip() and not re.fullmatch(_RULE, line.strip()) and not _OTHER_FIELD.match(line):
            # A heading or a credit among the fields is left for the cleaner to judge.
            if (kept or fields) and not _CREDIT.match(line):
                break
            kept.append(line)
        end = number + 1
    lyrics = "".join(kept + lines[end:]) if fields else text
    return {role: name for role, name in (names | fields).items() if name} | {"lyrics": lyrics}


def _is_title(heading: re.Match[str]) -> bool:
    """A line in sentence case is sung if it outruns its rule, runs on, or has the rule that parts the verses too."""
    line, rule = heading[1].strip(), heading[2].strip()
    if _FIELD.match(line) or SECTION.match(line):
        return False
    words = line.split()
    is_underlined_to_fit = abs(len(rule) - len(line)) <= 1
    if is_underlined_to_fit or " - " in line or 2 * sum(word.islower() for word in words) <= len(words):
        return True
    parts_verses = len(words) > 2 and rule in heading.string[heading.end() :].split()
    outruns_rule = len(words) > 4 and len(line) > len(rule)
    return not (outruns_rule or line.endswith((",", ";")) or parts_verses)


def _front_matter_value(value: str) -> str:
    """A name, or a list of names. People write titles with colons and no quotes, which YAML parsers refuse."""
    value = value.strip()
    if value.startswith("- "):
        items = re.split(r"(?:^|\n\s*)- ", value)[1:]
    else:
        items = value[1:-1].split(",") if value.startswith("[") and value.endswith("]") else [value]
    return "; ".join(re.sub(r"""^(["'])(.*)\1$""", r"\2", item.strip()) for item in items)
