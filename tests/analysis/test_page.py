import re
import shutil
from pathlib import Path

from corpus import SAMPLE


def test_the_examples_run(tmp_path, monkeypatch, capsys):
    examples = re.findall(
        r"```python\n(.*?)```", (Path(__file__).parents[2] / "docs/texts.md").read_text("utf-8"), re.S
    )
    shutil.copy(SAMPLE, tmp_path)
    monkeypatch.chdir(tmp_path)
    names = {}
    exec("\n".join(examples), names)
    assert names["songs"]["cluster"].nunique() == 4
    assert "religion" in capsys.readouterr().out
