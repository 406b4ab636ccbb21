"""Keys under which the spellings of one artist, album or title meet."""

import re
import unicodedata
from functools import lru_cache

_PLACEHOLDERS = frozenset(
    {"unknown", "unknownartist", "unknownartists", "artistunknown", "noartist", "various", "variousartist"}
    | {"variousartists", "unknownalbum", "unknowngenre", "notavailable", "none", "null", "undefined"}
)
# Told by their exact spelling, since Na and Nan could be somebody's name.
_MISSING_VALUES = frozenset({"N/A", "n/a", "#N/A", "NA", "<NA>", "NaN", "nan", "V/A", "V.A.", "VA", "\\N"})
# Unicode normalisation is slow on endless accents, and no name needs more.
_LONGEST_NAME = 1000
_BLANK_MARKS = " -–—_?."

# Letters that Unicode does not take apart into a plain letter and an accent.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "đ": "d", "ð": "d", "ł": "l", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})

_GUESTS = (
    r"(?i) ?[(\[] ?(?:(?:feat|ft|featuring)[. :]|w/|(?:duet )?with (?!(?:you|your|me|my|somebody|love)\b))"
    r"|(?:,| -)? (?:(?:featuring|duet with) |(?<!little )(?:feat|ft)(?:\.|:? )|[fw]/)(?! ?(?:&|and |$))"
    r"| ?;(?= ?\w)"
)
_SLUG_GUESTS = r"(?<!little)[-_](?:feat|ft|featuring)[-_](?!and[-_])"
_DAMAGE = r"&#?\w+;|[Â-ÅÐÑâ][^\0-\x7fÀ-ÿ]"
_FEET = r"(?i)(?:\d+|two|three|four|five|six|ten) ft\b"
_REMASTER = r"(?i)(?<=\S) (?:re-?master(?:ed)?(?: \d{4})?|\d{4} re-?master(?:ed)?)$"
_EDITION = (
    r"(?i)\b(?:re-?master\w*|version|edit|mono|stereo|remix(?:ed)?|mix|demo|acoustic|unplugged|explicit"
    r"|bonus track|deluxe|re-?recorded|soundtrack|official (?:\w+ )?(?:video|audio))\b"
    r"|^(?:live|single|clean|lyrics|original|\d{4})$"
    r"|^(?:recorded )?live\b(?: (?:at|in|from|on)\b| ?[^\w ]| \d)"
    r"|(?<!to )\blive$|\bver\.?$|^(?:a ?cap+el+a|extended|reissue)$"
    r"|^(?:feat|ft|featuring|prod|produced by)\b|^from (?:[\"“']|the (?:film|movie|motion picture))"
)
# Not "(Live)", "(Remixes)", "- EP" or "(Taylor's Version)", which are other records.
_ALBUM_EDITION = (
    r"(?i)\b(?:deluxe|re-?master\w*|expanded|anniversary|reissue|edition|bonus (?:tracks?|dis[ck]|cd))\b"
    r"|^(?:(?:explicit|clean|edited|mono|stereo|standard|international)(?: version)?)$"
    r"|^(?:(?:dis[ck]|cd) ?\d+|(?:19|20)\d\d)$"
)
_UNBRACKETED_EDITION = (
    r"(?i)(?<=\w)(?::| [-–—])? (?:(?:super )?deluxe (?:edition|version)|re-?mastered|(?:dis[ck]|cd) ?\d+"
    r"|(?:special|limited|expanded|\d+\w\w anniversary) edition)$"
)


@lru_cache(maxsize=4096)
def main_artist(credit: str) -> str:
    """A credit as it is spelled, without its guests: "Ana feat. Bo" is "Ana"."""
    credit = _mended(credit)
    guests = re.search(_GUESTS if " " in credit else f"{_GUESTS}|{_SLUG_GUESTS}", credit)
    return credit[: guests.start()] if guests and guests.start() else credit


def artist_key(credit: str) -> str:
    """The key of a credit's main artist; empty if it names nobody."""
    return name_key(main_artist(credit))


def name_key(name: str) -> str:
    """A name without case, accents, punctuation, spaces, "and" or an outer "The"; empty for a placeholder."""
    name = _mended(name)
    key = _fold(name)
    if key in _PLACEHOLDERS or name in _MISSING_VALUES or not name.strip(_BLANK_MARKS):
        return ""
    return key


def album_key(album: str) -> str:
    """The key of an album, without notes on the edition such as "(Deluxe)", "[Disc 2]" or "(1999)"."""
    return name_key(_without_edition(album)) or name_key(album)


def title_key(title: str) -> str:
    """The key of a title, without guests and notes on the edition such as "(Live)"."""
    title = re.sub(r"(?<=.)[(\[]([^()\[\]]*)[)\]]", _unless_edition, _mended(title))
    first, *notes = re.split(r" [-–—] ", title)
    title = " ".join([first, *(note for note in notes if not re.search(_EDITION, note))]).strip()
    title = title.replace(";", " ")  # Only in a credit does it bring in guests.
    if not re.match(_FEET, title):
        title = main_artist(title)
    return _fold(re.sub(_REMASTER, "", title))


def may_have_title_key(key: str) -> str:
    """A regular expression that every title with this key matches, and few others.

    Folding only deletes from plain ASCII, bar entities, $ and !, and never the start of a word that stays.
    So the key's letters stand there in order, and the first opens a word.
    """
    return "[^ -~]|&.*;|[$!]|(?i)(?:^|[^a-z0-9])" + ".*".join(map(re.escape, key[:40]))


def spelling_rank(name: str) -> int:
    """Higher for the better spelling to show: undamaged, then mixed case, then no slug, then accents."""
    mixed_case = name not in (name.lower(), name.upper())
    slug = " " not in name and ("_" in name or (name.islower() and "-" in name))
    in_order = not name.lower().endswith((", the", "(the)"))
    accented = not name.isascii() and any(letter.isalpha() and not letter.isascii() for letter in name)
    merits = (mixed_case and not slug, not slug, in_order, accented, not name.islower(), name.islower() and " " in name)
    return sum(merit << place for place, merit in enumerate([*reversed(merits), name == _mended(name)]))


def album_rank(album: str) -> int:
    """As `spelling_rank`, but above all for naming no edition."""
    return spelling_rank(album) | (_without_edition(album) == _mended(album)) << 8


def single_spaced(name: str) -> str:
    return " ".join(name.split())


def plain_letters(name: str) -> str:
    """In lower case, without accents, and with the letters that $ and ! stand for."""
    text = unicodedata.normalize("NFKD", name[:_LONGEST_NAME]).casefold()
    # Only accents on Latin and Greek letters go: in other scripts a mark makes another letter.
    text = re.sub(r"(?<=[a-zα-ω])[\u0300-\u036f]+", "", text).translate(_PLAIN_LETTERS)
    return re.sub(r"\$(?=[a-z])|(?<=[a-z])\$", "s", re.sub(r"(?<=[a-z])!(?=[a-z])", "i", text))


@lru_cache(maxsize=4096)
def name_words(name: str) -> tuple[str, ...]:
    """The words that make a name's key."""
    words = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in plain_letters(name)).split()
    if words and "the" in (words[0], words[-1]) and set(words) != {"the"}:
        del words[0 if words[0] == "the" else -1]
    # Slugs leave "&" out, so it goes in all its spellings.
    return tuple(word for at, word in enumerate(words) if word != "and" or at in (0, len(words) - 1))


def _without_edition(album: str) -> str:
    def unless_edition(note: re.Match[str]) -> str:
        return "" if re.search(_ALBUM_EDITION, (note[1] or note[2]).strip()) else note[0]

    album = _mended(album)[:_LONGEST_NAME]
    album = re.sub(r"(?<=.) ?[(\[]([^()\[\]]+)[)\]]| [-–—] ([^-–—()\[\]]+)$", unless_edition, album)
    return re.sub(_UNBRACKETED_EDITION, "", album)


@lru_cache(maxsize=4096)
def _mended(name: str) -> str:
    """With single spaces, and without the HTML entities and mojibake that scraping leaves."""
    if re.search(_DAMAGE, name):
        import ftfy

        name = ftfy.fix_encoding(ftfy.fixes.unescape_html(name[:_LONGEST_NAME]))
    return single_spaced(name)


def _unless_edition(bracket: re.Match[str]) -> str:
    return " " if re.search(_EDITION, bracket[1].strip()) else bracket[0]


def _fold(name: str) -> str:
    return "".join(name_words(name)) or "".join(plain_letters(name).split())
