"""The README, the manual, the example and the configs say what the product does."""

import json
import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest
import typer

from corpus_store import TokenizerSpec
from spacy_okgraph.cli import app
from spacy_okgraph.settings import Settings, read_config

ROOT = Path(__file__).parent.parent
PAGES = sorted((ROOT / "docs").glob("*.md"))
COMMANDS = typer.main.get_command(app).commands
BUILD_CONFIGS = [path for path in sorted((ROOT / "configs").glob("*.cfg")) if "[nlp]" not in path.read_text("utf-8")]


def code_blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


@pytest.fixture(scope="module")
def folder(corpus_path, tmp_path_factory):
    """A user's folder with `texts/`. The examples share it, so only the first has to train."""
    folder = tmp_path_factory.mktemp("user")
    shutil.copytree(corpus_path.parent, folder / "texts")
    return folder


@pytest.mark.parametrize("name", COMMANDS)
def test_command_is_documented(name):
    assert COMMANDS[name].help
    assert any(re.search(rf"okgraph {name}(?![\w-])", page.read_text("utf-8")) for page in PAGES)


def test_readme_python_example(folder, monkeypatch, capsys):
    monkeypatch.chdir(folder)
    exec(code_blocks("README.md", "python")[0], {})
    members, classes, pairs, relations = capsys.readouterr().out.splitlines()
    assert "'Spain'" in members and "'fruit'" in classes
    assert "('Spain', 'Madrid')" in pairs and "'capital'" in relations
    exec(code_blocks("README.md", "python")[1], {})
    assert capsys.readouterr().out == "[Spain]\n"


def test_commands_in_the_manual_run(folder, monkeypatch, okgraph):
    monkeypatch.chdir(folder)
    lines = "".join(code_blocks("docs/cli.md", "sh")).splitlines()
    assert lines
    for line in lines:
        result = okgraph(*shlex.split(line)[1:])
        assert result.status == 0 and result.out and "Warning" not in result.err, line


@pytest.mark.integration
def test_quickstart(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(ROOT / "examples" / "quickstart.py"), run_name="__main__")
    out = capsys.readouterr().out
    assert all(expected in out for expected in ["'Spain'", "'country'", "'Spanish'", "'capital'", "Luanda"])


def rounded(settings):
    """Before version 1, confection reads 0.7 as 0.7000000000000001."""
    return json.loads(json.dumps(settings), parse_float=lambda number: round(float(number), 12))


def test_default_config_spells_out_every_setting():
    assert rounded(read_config(ROOT / "configs" / "default.cfg")) == rounded(Settings().to_dict())


@pytest.mark.parametrize("path", BUILD_CONFIGS, ids=lambda path: path.name)
def test_build_config_loads(path):
    is_default = rounded(Settings().updated(path).to_dict()) == rounded(Settings().to_dict())
    assert is_default == (path.name == "default.cfg")


@pytest.mark.integration
@pytest.mark.parametrize(
    ("extra", "text"),
    [
        ("zh", "北京是中国的首都"),
        ("ja", "東京は日本の首都です"),
        ("th", "ฉันชอบกินข้าว"),
        ("ko", "서울은"),
        ("icu", "ខ្ញុំស្រលាញ់អ្នក"),
    ],
)
def test_config_of_each_extra_cuts_its_language(extra, text):
    settings = Settings().updated(ROOT / "configs" / f"{extra}.cfg")
    tokenizer = TokenizerSpec.for_language(settings.corpus.lang, **settings.tokenizer).load()
    assert 1 < len(tokenizer.spans(text)) < len(text)
