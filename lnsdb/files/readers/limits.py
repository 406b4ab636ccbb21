"""How large a lyric, a record and a table may be, whichever format they come in."""

from lnsdb.errors import LnsdbError

MAX_LYRIC_BYTES = 1 << 20
MAX_RECORD_CHARACTERS = 16 << 20
MAX_COLUMNS = 2000


def lyric_too_long(where: str) -> LnsdbError:
    return LnsdbError(f"{where}: the lyric is over the limit of {MAX_LYRIC_BYTES >> 20} MB. Split or remove it.")


def record_too_long(where: str) -> LnsdbError:
    advice = "Close any quote that it leaves open, or split or remove it."
    return LnsdbError(f"{where}: this record is over {MAX_RECORD_CHARACTERS >> 20} MB long. {advice}")
