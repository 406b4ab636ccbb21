import ast
import copy
import pickle
from pathlib import Path

import pyarrow as pa
import pytest
from corpus import cli_rows, run_cli
from typer.main import get_command

import lnsdb
from lnsdb import LnsdbError
from lnsdb.cli.main import app
from lnsdb.cli.wording import as_typed
from lnsdb.messages import Message, Parameter, Verb


@pytest.mark.parametrize(
    ("named", "in_python", "in_a_terminal"),
    [
        (Parameter("min_lyrics"), "min_lyrics", "--min-lyrics"),
        (Parameter("write", True), "write=True", "--write"),
        (
            Parameter("columns", {"lyrics": "Words sung"}),
            "columns={'lyrics': 'Words sung'}",
            '--column lyrics="Words sung"',
        ),
        (Verb("explain", song_id=3), "explain(song_id=3)", "`lnsdb explain --song-id 3`"),
        (Verb("load_frequencies", None), "load_frequencies(None)", "`lnsdb load frequencies --reference`"),
        (Verb("tag_subjects"), "tag_subjects()", "`lnsdb subjects tag`"),
    ],
)
def test_each_front_words_a_message_in_its_own_way(named, in_python, in_a_terminal):
    error = LnsdbError("Wrong. ", Message("Use ", named), ".")
    for same in (error, pickle.loads(pickle.dumps(error)), copy.deepcopy(error)):
        assert str(same) == f"Wrong. Use {in_python}."
        assert same.message.worded(as_typed) == f"Wrong. Use {in_a_terminal}."
        assert same.parameter == (named.name if isinstance(named, Parameter) else None)


def commands(group, name="lnsdb"):
    """Each command as it is typed, with its flags."""
    yield name, {flag for parameter in group.params for flag in (*parameter.opts, *parameter.secondary_opts)}
    for inner_name, inner in getattr(group, "commands", {}).items():
        yield from commands(inner, f"{name} {inner_name}")


def test_every_parameter_and_verb_in_a_message_can_be_typed():
    flags = dict(commands(get_command(app)))
    calls = [
        node
        for path in Path(lnsdb.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("Parameter", "Verb")
        if isinstance(node.args[0], ast.Constant)
    ]
    assert len(calls) > 20
    unknown = []
    for call in calls:
        keywords = {keyword.arg: ... for keyword in call.keywords if keyword.arg and call.func.id == "Verb"}
        typed = as_typed({"Parameter": Parameter, "Verb": Verb}[call.func.id](call.args[0].value, **keywords))
        words = typed.strip("`").split()
        command = " ".join(word for word in words if not word.startswith("--"))
        known = flags.get(command) if command else set().union(*flags.values())
        if known is None or not known >= {word for word in words if word.startswith("--")}:
            unknown.append(typed)
    assert unknown == []


def test_an_explanations_sentence_names_commands(sample_db):
    words = sample_db.sql("select word from words").table["word"]
    sample_db.load_frequencies(pa.table({"word": words, "documents": [3] * len(words)}), documents=100)
    arguments = ("explain", "--song-id", 1, "--db", sample_db.path)
    assert "`lnsdb calibrate`" in " ".join(run_cli(*arguments).stdout.split())
    assert "`lnsdb calibrate`" in cli_rows(*arguments)[0]["sentence"]
