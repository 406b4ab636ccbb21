"""The manual agrees with the code and the tree."""

import re
import runpy
from pathlib import Path

import pytest
from typer.main import get_command

from lnsdb.cli.main import app

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("data/**/README.md")]
COMMENTED = [*ROOT.glob("lnsdb/**/*.py"), *ROOT.glob("sql/**/*.*"), *ROOT.glob("benchmarks/*.py")]
# From the top of the checkout, and without a placeholder such as <name>.
PATH = re.compile(
    r"(?<![\w/.-])(?:\.ci|benchmarks|data|docs|lnsdb|migrations|sql|tests)/[\w/.-]*[\w/](?![\w/.-]*[<{*])"
)
GENERATOR = runpy.run_path(str(ROOT / "docs" / "generate_reference.py"))


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


def test_every_relative_link_leads_to_a_file_and_a_heading():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose(page))]
    assert len(links) > 50
    assert [(page.name, link) for page, link in links if not leads_somewhere(page, link)] == []


@pytest.mark.parametrize("files", [PAGES, COMMENTED], ids=["docs", "comments"])
def test_every_path_that_is_named_exists(files):
    paths = [(file.name, path) for file in files for path in PATH.findall(file.read_text("utf-8"))]
    assert len(paths) > 10
    assert [(name, path) for name, path in paths if not (ROOT / path).exists()] == []


def test_the_reference_is_current(sample_db):
    assert GENERATOR["PAGE"].read_text("utf-8") == GENERATOR["page"](sample_db), "run docs/generate_reference.py"


def test_every_command_has_an_example():
    for section in GENERATOR["command_sections"](get_command(app)):
        name, _, help_text = section.removeprefix("### ").partition("\n")
        assert help_text.count(name) > 1, f"{name} has no example"
