import re
import shutil
from pathlib import Path

PAGE = Path(__file__).parents[3] / "docs" / "typing.md"


def test_python_examples_run(kb_path, tmp_path, monkeypatch, capsys):
    shutil.copytree(kb_path, tmp_path / "my.okg")
    monkeypatch.chdir(tmp_path)
    exec("\n".join(re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)), {})
    assert [line.split("'")[1] for line in capsys.readouterr().out.splitlines()] == [
        "country",
        "fruit",
        "country",
    ]
