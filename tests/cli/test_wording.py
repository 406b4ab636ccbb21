import copy
import pickle

import pytest

from lnsdb import LnsdbError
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
