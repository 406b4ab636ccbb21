"""The files of sql/, migrations/ and data/: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE if (_PACKAGE / "migrations").is_dir() else _PACKAGE.parent

SQL = _ROOT / "sql"
MIGRATIONS = _ROOT / "migrations"
DATA = _ROOT / "data"
# The explorer offers its cookbook.
SQL_MANUAL = _ROOT / "docs" / "sql.md"


def render(template: str, /, **values: object) -> str:
    """Fill a Jinja template of data/. One that is HTML escapes its values."""
    from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape

    environment = Environment(loader=FileSystemLoader(DATA), autoescape=select_autoescape(), undefined=StrictUndefined)
    environment.trim_blocks = environment.keep_trailing_newline = True
    return environment.get_template(template).render(values)
