"""The rules of the layout that import-linter cannot state."""

import ast
import re
from pathlib import Path

import lnsdb
from lnsdb.resources import SQL

SOURCE = Path(lnsdb.__file__).parent
PACKAGES = {path.parent.name for path in SOURCE.glob("*/__init__.py")}


def nodes(kind):
    """Each node of this kind in the source, with its file."""
    for path in sorted(SOURCE.rglob("*.py")):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        yield from ((path.relative_to(SOURCE), node) for node in ast.walk(tree) if isinstance(node, kind))


def test_a_package_uses_another_through_its_init():
    imports = [(path, node.module.split(".")) for path, node in nodes(ast.ImportFrom)]
    inner = [(path, module) for path, module in imports if module[0] == "lnsdb" and len(module) > 2]
    assert len(inner) > 100
    assert [path for path, module in inner if module[1] != path.parts[0] and path.name != "__main__.py"] == []


def test_queries_and_tests_lie_under_their_packages_names():
    assert {path.name for path in (SQL / "queries").iterdir()} <= PACKAGES
    assert {path.parent.name for path in Path(__file__).parent.glob("*/test_*.py")} <= PACKAGES | {"version_1"}


def test_only_the_command_line_names_flags_and_commands():
    strings = [(path, node.value) for path, node in nodes(ast.Constant) if isinstance(node.value, str)]
    terminal = [(path, text) for path, text in strings if re.search(r"(?<![\w-])--[a-z]{2}|`lnsdb ", text)]
    assert any(path.parts[0] == "cli" for path, _ in terminal)
    assert [(path, text) for path, text in terminal if path.parts[0] != "cli" and path.name != "messages.py"] == []
