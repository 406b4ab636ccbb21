"""The library's parameters and verbs, as flags and commands."""

import re
from collections.abc import Mapping

from lnsdb.messages import Message, Parameter, Verb

# Those that are not just the Python name with hyphens.
_FLAGS = {
    "authors": "--author",
    "classifiers": "--classifier",
    "columns": "--column",
    "external_id": "--id",
    "figure_formats": "--figure-format",
    "parameters": "--param",
    "sources": "--source",
    "subjects": "--subject",
}
_COMMANDS = {
    "evaluate_subjects": "subjects evaluate",
    "train_subjects": "subjects train",
    "tag_subjects": "subjects tag",
    "score_songs": "score",
    "sql_to_file": "sql --output",
    "use_calibration": "calibrate --use",
}


def worded(text: str) -> str:
    return text.worded(as_typed) if isinstance(text, Message) else text


def as_typed(named: Parameter | Verb) -> str:
    if isinstance(named, Parameter):
        return _option(named)
    if named.name == "connect":
        return "--db"
    # load_frequencies(None) is the one call whose argument is a flag.
    arguments = ("--reference" if argument is None else _argument(argument) for argument in named.arguments)
    command = _COMMANDS.get(named.name, named.name.replace("_", " "))
    return f"`{' '.join(['lnsdb', command, *arguments, *map(_option, named.parameters)])}`"


def _option(parameter: Parameter) -> str:
    flag, value = _FLAGS.get(parameter.name, f"--{parameter.name.replace('_', '-')}"), parameter.value
    if value is ... or value is True:
        return flag
    if isinstance(value, Mapping):
        return " ".join(f"{flag} {key}={_argument(each)}" for key, each in value.items())
    return f"{flag} {_argument(value)}"


def _argument(value: object) -> str:
    text = " ".join(str(value).split())
    return text if re.fullmatch(r"[\w.,%/:+-]*", text) else f'"{text}"'
