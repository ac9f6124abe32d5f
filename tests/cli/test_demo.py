"""The demo, installed as users install it and run outside the checkout."""

import os
import shutil
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

pytestmark = pytest.mark.integration

ROOT = Path(__file__).parents[2]


def run(*arguments, cwd):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    result = subprocess.run(arguments, cwd=cwd, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result


@pytest.fixture
def repository(tmp_path):
    """A repository of the checkout's present files, committed or not."""
    folder = tmp_path / "repository"
    for name in ("corpus_store", "spacy_okgraph"):
        shutil.copytree(ROOT / name, folder / name)
    for file in ROOT.iterdir():
        if file.is_file() and file.name != ".git":
            shutil.copy(file, folder)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], ["commit", "-m", "Snapshot"]):
        run(*git, *command, cwd=folder)
    return folder


def install(requirement, folder):
    """Install this project alone in a new environment, which borrows the present one's libraries."""
    venv.create(folder, symlinks=os.name == "posix")
    paths = sysconfig.get_paths("venv", {"base": folder, "platbase": folder})
    python = Path(paths["scripts"], "python")
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", requirement, cwd=folder)
    Path(paths["purelib"], "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    assert str(folder) in run(python, "-c", "import spacy_okgraph as s; print(s.__file__)", cwd=folder).stdout
    return Path(paths["scripts"], "okgraph")


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_installed_demo_shows_everything_and_writes_only_its_folder(repository, tmp_path, origin):
    requirement = f"git+{repository.as_uri()}"
    if origin == "wheel":
        run(sys.executable, "-m", "build", "--wheel", cwd=repository)
        (requirement,) = repository.glob("dist/*.whl")
    okgraph = install(requirement, tmp_path / "venv")
    shutil.rmtree(repository)
    (home := tmp_path / "home").mkdir()

    result = run(okgraph, "demo", cwd=home)
    _, members, classes, pairs, relations, annotation, graph, _ = result.stdout.split("\n\n")
    assert "Spain" in members and "country" in classes
    assert "Spanish" in pairs and "capital" in relations
    assert any(line.startswith("Spain") and "country" in line for line in annotation.splitlines())
    assert ["Albania", "capital", "Tirana"] in [line.split()[:3] for line in annotation.splitlines()]
    assert all(line.endswith("...") for line in result.stderr.splitlines())

    page = home / "okgraph-demo" / "graph.html"
    assert page.as_uri() in graph and "country" in page.read_text("utf-8")
    assert sorted(path.name for path in [*home.glob("*"), *home.glob("*/*")]) == [
        "graph.html",
        "okgraph-demo",
        "wiki.okg",
    ]
