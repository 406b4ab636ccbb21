"""What kind a file is, by its name and by its first bytes."""

import re

from lnsdb.errors import LnsdbError
from lnsdb.messages import Part

_COMPRESSIONS = {".gz": "gzip", ".bz2": "bz2", ".zst": "zstd"}
_UNREAD = {
    extension: name
    for name, extensions in {
        "ABC notation": ".abc",
        "LilyPond": ".ly",
        "MusicXML": ".musicxml .mxl",
        "MIDI": ".mid .midi .kar",
        "a timed lyric of Kugou, QQ Music, NetEase or Lyricify": ".krc .qrc .yrc .lys",
        "a kind of audio": ".aac .ape .wv .mpc .dsf .mka",
        "subtitles other than SRT, VTT, ASS and TTML": ".sbv .sub .smi .sami .scc .stl .srv1 .srv2 .srv3 .json3",
        "a word processor's document": ".doc .docx .odt .pages .epub",
        "PDF": ".pdf",
        "LaTeX": ".tex",
        "YAML": ".yaml .yml",
        "TOML": ".toml",
        "an SQL script": ".sql",
        "ARFF": ".arff",
        "R's data file": ".rds .rda .rdata",
        "a playlist": ".m3u .m3u8 .pls .cue",
        "an archive other than zip and tar": ".7z .rar .xz",
    }.items()
    for extension in extensions.split()
}
AUDIO_EXTENSIONS = (".mp3", ".flac", ".m4a", ".m4b", ".ogg", ".oga", ".opus", ".wav", ".aif", ".aiff", ".wma")
_KINDS = {
    extension: kind
    for kind, extensions in {
        "text": ".txt .text .lrc .elrc .lyrics .lyric .lyr .cho .chopro .chordpro .chord .crd .pro "
        ".lrcx .srt .vtt .ass .ssa .ttml .dfxp .xml .rtf",
        "audio": " ".join(AUDIO_EXTENSIONS),
        "archive": ".zip .tar .tgz .tbz2 .txz",
        "csv": ".csv .tsv .tab .psv",
        "json": ".json .jsonl .ndjson",
        "parquet": ".parquet .pq",
        "arrow": ".arrow .feather",
        "workbook": ".xlsx .xlsm .xlsb .xls .ods",
        "sqlite": ".db .sqlite .sqlite3 .blb",
    }.items()
    for extension in extensions.split()
}
_MAGIC = {b"PAR1": "parquet", b"ARROW1": "arrow", b"SQLite format 3\0": "sqlite"}
# "Mr. Blue", "S.O.S" and "Vol.2" have no extension; "cover.jpg" and "TRACK.MP3" have.
_EXTENSION = re.compile(r"\.(?:[a-z][a-z0-9]{1,7}|[A-Z][A-Z0-9]{2,6})$")
_JSON_START = re.compile(r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:')
_CONTROL = re.compile("[\0-\x08\x0e-\x1a]")


class NotSongs(LnsdbError):
    """A sound file that holds something else. In a folder it is passed over; named, it is an error."""

    def __init__(self, name: str, reason: str, *advice: Part) -> None:
        super().__init__(f"{name}: {reason}. ", *advice)
        self.reason = reason


def unread_format(name: str, kind: str) -> NotSongs:
    return NotSongs(name, f"{kind}, which lnsdb does not read", "Save its lyrics as text, CSV or JSON.")


def unread_format_named(name: str) -> str | None:
    return _UNREAD.get(name[name.rfind(".") :].lower())


def refuse_unread_format(name: str, head: bytes) -> None:
    if kind := "PDF" if head.startswith(b"%PDF-") else unread_format_named(name):
        raise unread_format(name, kind)
    if head.startswith(b"PK\3\4"):
        raise NotSongs(name, "not plain text", "Unpack it, or save its lyrics as text in UTF-8.")


def split_name(name: str) -> tuple[str, str | None, str | None]:
    """A file name's stem, the kind that its extension stands for, and its compression."""
    stem, dot, extension = name.rpartition(".")
    extension = dot + extension.lower()
    if extension == ".xz" and stem.lower().endswith(".tar"):
        return split_name(stem)
    if extension in _COMPRESSIONS:
        return *split_name(stem)[:2], _COMPRESSIONS[extension]
    if extension in _KINDS:
        return stem.removesuffix(extension), _KINDS[extension], None  # Windows hides the first ".txt".
    return (stem, "other", None) if _EXTENSION.search(name) else (name, None, None)


def kind_by_content(head: bytes) -> str | None:
    """The binary format that a file's first bytes announce, whatever its name."""
    for magic, kind in _MAGIC.items():
        if head.startswith(magic):
            return kind
    return None


def looks_like_json(text: str) -> bool:
    return bool(_JSON_START.match(text))


def is_binary(text: str) -> bool:
    """Whether this start of a file has more NULs and control codes than an export leaves in text."""
    if "\0" not in text:
        return False
    text = text[:4096].rstrip("\0")
    return not text or len(_CONTROL.findall(text)) > 2 + len(text) // 50
