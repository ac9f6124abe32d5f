"""Where output may go. Every file that a user names for writing is written through `replacing`."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from corpus_store import CorpusStore
from corpus_store.errors import InputError, StoreError
from corpus_store.schema import FILE_NAME

from .drafts import drafting, is_stream
from .model.storage import FOLDER, read_manifest

AnyPath = str | os.PathLike[str]

STANDARD_OUTPUT = 1

_OWN_NAMES = (FILE_NAME, "graph.sqlite", "writer.lock")
"""How the names of a knowledge base's own files begin. SQLite adds endings for its journals."""

_guarded: set[Path] = set()
"""The knowledge bases that this process has opened. What came from one, such as a graph, may outlive its object."""


def guard_sources(store: CorpusStore) -> None:
    """From now on, let no output of this process replace a file that `store` was built from."""
    _guarded.add(store.folder)


@contextmanager
def replacing(path: AnyPath) -> Iterator[Path]:
    """Yield a path to write to, which takes the place of `path` once it is whole, if that harms nothing."""
    check_outputs([path])
    file = Path(path).expanduser()
    # Standard output that leads to a file or a socket cannot be opened anew without harm, if at all.
    is_redirected = is_standard_output(file) and not (file.is_fifo() or file.is_char_device())
    with _spooling() if is_redirected else drafting(file) as draft:
        yield draft


def is_standard_output(path: Path) -> bool:
    with suppress(OSError):
        return os.path.samestat(path.stat(), os.fstat(STANDARD_OUTPUT))
    return False


def check_outputs(outputs: Iterable[AnyPath | None], inputs: Iterable[AnyPath | None] = ()) -> None:
    """Refuse outputs that would replace each other, one of `inputs`, a source, or part of a knowledge base."""
    read = [Path(path).expanduser() for path in inputs if path]
    written: set[Path] = set()
    for name in filter(None, outputs):
        path = Path(name).expanduser()
        if is_stream(path):
            continue
        target = Path(os.path.realpath(path))
        if harm := "it is another output of this command" if target in written else _harm(target, read):
            raise InputError(f"Cannot write {name}: {harm}. Give another name.")
        written.add(target)


@contextmanager
def _spooling() -> Iterator[Path]:
    """Yield a path whose contents then go to standard output."""
    with TemporaryDirectory() as folder:
        yield (draft := Path(folder, "output"))
        with draft.open("rb") as file, os.fdopen(STANDARD_OUTPUT, "wb", closefd=False) as stream:
            shutil.copyfileobj(file, stream)


def _harm(target: Path, inputs: list[Path]) -> str | None:
    """Say what stands against writing a file."""
    if target.is_dir():
        return "it is a folder"
    if not target.parent.is_dir():
        return f"there is no folder {target.parent}"
    for folder in filter(_is_knowledge_base, target.parents):
        first = target.relative_to(folder).parts[0].lower()
        if first == FOLDER or first.startswith(_OWN_NAMES):
            return f"it is part of the knowledge base {folder}"
    if not target.exists():
        return None
    if _is_among(target, inputs):
        return "it is among the files to read"
    for folder in sorted(_guarded):
        if _is_among(target, _built_from(CorpusStore(folder), target)):
            return f"the knowledge base {folder} was built from it"
    return None


def _is_knowledge_base(folder: Path) -> bool:
    """Count one that is damaged or too new as well, but not another program's database of the same name."""
    if not (folder / FILE_NAME).is_file():
        return False
    with suppress(StoreError):
        return bool(CorpusStore.open(folder))
    return (folder / FOLDER).is_dir() or (folder / "writer.lock").exists()


def _built_from(store: CorpusStore, target: Path) -> Iterator[AnyPath]:
    """Yield the files of a knowledge base's text, vectors and cues, and `target` if a source has moved there."""
    from corpus_store.sources import SourceIndex

    with suppress(StoreError, KeyError, TypeError):
        index = SourceIndex(store)
        if index.find(target):
            yield target
        yield from index.files
        settings = read_manifest(store.folder)["settings"]
        yield from (
            name for name in (settings["vectors"]["source"], settings["corpus"]["cues"]) if isinstance(name, str)
        )


def _is_among(target: Path, paths: Iterable[AnyPath]) -> bool:
    """Whether a file is one of `paths`, or lies in one of them, by whatever links or letter case."""
    places = [place.stat() for place in (target, *target.parents)]
    for path in paths:
        with suppress(OSError):
            found = os.fstat(0) if os.fspath(path) == "-" else Path(path).stat()
            if any(os.path.samestat(found, place) for place in places):
                return True
    return False
