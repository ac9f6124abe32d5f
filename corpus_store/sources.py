"""Which stored source a file is: also through a symbolic link, and after a move."""

import json
import os
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import cached_property
from os import PathLike
from pathlib import Path, PurePath
from typing import Self

from .errors import InputError
from .readers import ReadOptions, find_files
from .store import CorpusStore

STANDARD_INPUT = "-"
IN_MEMORY = "<python>"
STREAMS = frozenset({STANDARD_INPUT, IN_MEMORY})
"""Sources that are only ever added to."""


@dataclass(frozen=True, slots=True)
class SourceFile:
    """A file that gave text. All but `path` is unknown until a reading of it has been completed in format 2."""

    path: str
    """Absolute, with symbolic links resolved."""
    given_path: str | None = None
    """Absolute, with the links by which the user reached it."""
    relative_path: str | None = None
    """The same from the knowledge base's folder, which holds after both have been moved together."""
    name: str | None = None
    """What names its documents. No other file has it."""
    options: ReadOptions = field(default_factory=ReadOptions)

    @classmethod
    def from_row(cls, path: str, given: str | None, relative: str | None, name: str | None, options: str) -> Self:
        return cls(path, given, relative, name, ReadOptions(**json.loads(options or "{}")))

    def to_row(self) -> tuple[str | None, ...]:
        return self.path, self.given_path, self.relative_path, self.name, json.dumps(asdict(self.options))

    def places(self, folder: Path) -> set[str]:
        """Return the paths at which the file may be found now, if the knowledge base is in `folder`."""
        moved = self.relative_path and os.path.normpath(folder / self.relative_path)
        return {place for place in (self.path, self.given_path, moved) if place}

    def is_gone(self) -> bool:
        return not Path(self.path).exists() or real_path(self.path) != self.path


class SourceIndex:
    """The files of a store, as they were before the present change."""

    def __init__(self, store: CorpusStore) -> None:
        self.folder = store.folder
        self.files = {row[0]: SourceFile.from_row(*row) for row in store.source_files() if row[0] not in STREAMS}
        self._names = {file.name for file in self.files.values() if file.name}

    def find(self, path: str | PathLike[str]) -> SourceFile | None:
        """Return the stored file at `path`, or else one that may have moved there."""
        real = real_path(path)
        return self.files.get(real) or next(iter(self._by_place.get(real, ())), None)

    def describe(self, file: Path, root: Path, options: ReadOptions) -> SourceFile:
        """Return the record of a file that is being read, having been given as `root` or found below it."""
        known = self.find(file)
        name = known.name if known and known.name else unique_name(file, root, self._names)
        given = _absolute(file)
        if PurePath(given).parts[1:2] in {("dev",), ("proc",)}:  # /dev/stdin leads somewhere else in each run.
            return SourceFile(real_path(file), name=name, options=options)
        relative = None
        with suppress(ValueError):  # No path leads from one of Windows' drives to another.
            relative = PurePath(os.path.relpath(given, self.folder)).as_posix()
        return SourceFile(real_path(file), given, relative, name, options)

    def below(self, paths: Iterable[str | PathLike[str]]) -> set[str]:
        """Return the stored files that are among `paths` or in folders among them, whether or not they exist."""
        names = {os.fspath(path): _names_of(path) for path in paths}
        wanted, used, found = set().union(*names.values()), set(), set()
        for file in self.files.values():
            places = file.places(self.folder)
            if matches := wanted.intersection(_with_parents(places | set(map(real_path, places)))):
                used |= matches
                found.add(file.path)
        if unknown := [path for path in names if not names[path] & used]:
            raise no_such_source(unknown[0])
        return found

    def predecessors(
        self, read: Mapping[str, Collection[str]], hashes_of: Callable[[str], Collection[str]]
    ) -> Iterator[tuple[SourceFile, str, bool]]:
        """Find what the new files of a run were before they moved. `read` has the hashes that each file gave.

        Yield a stored file, the path of a new one, and whether that is surely the same file or only may be.
        """
        new = {path for path in read if path not in self.files or not self.files[path].name}
        if not new:
            return
        holders = {hash_: path for path in read if path in new for hash_ in read[path]}
        by_name = {PurePath(path).name: path for path in sorted(new)}
        by_place = {file.path: path for path in sorted(new) for file in self._by_place.get(path, ())}
        for file in self.files.values():
            gone, successor = file.is_gone(), by_place.get(file.path)
            if file.path in read or not (gone or successor):
                continue
            hashes, name = hashes_of(file.path), PurePath(file.path).name
            if successor:
                shared = sum(hash_ in read[successor] for hash_ in hashes)
                yield file, successor, gone or 2 * shared > len(hashes)
            elif holding := Counter(holders[hash_] for hash_ in hashes if hash_ in holders):
                ((path, shared),) = holding.most_common(1)
                yield file, path, shared == len(hashes) or (PurePath(path).name == name and 2 * shared > len(hashes))
            elif name in by_name:
                yield file, by_name[name], False

    @cached_property
    def _by_place(self) -> dict[str, list[SourceFile]]:
        files: dict[str, list[SourceFile]] = {}
        for file in self.files.values():
            for real in set(map(real_path, file.places(self.folder))):
                files.setdefault(real, []).append(file)
        return files


def unique_name(file: Path, root: Path, taken: set[str]) -> str:
    """Return the file's path from `root`, with as many folders before it as it takes to be new, and take that name."""
    parts = PurePath(_absolute(file)).parts
    shortest = max(1, len(file.parts) - len(root.parts))
    for length in range(shortest, len(parts) + 1):
        if (name := PurePath(*parts[-length:]).as_posix()) not in taken:
            break
    taken.add(name)
    return name


def real_path(path: str | PathLike[str]) -> str:
    """Return the path by which a store knows a file."""
    return _as_text(os.path.realpath(path))


def no_such_source(name: str) -> InputError:
    return InputError(f"The knowledge base holds no text from {name!r}. `okgraph info` lists its sources.")


def _absolute(path: str | PathLike[str]) -> str:
    """Keep the path's symbolic links, unless a `..` may lead out of one."""
    return real_path(path) if ".." in Path(path).parts else _as_text(str(Path(path).absolute()))


def _as_text(path: str) -> str:
    """Spell out any bytes that are no text, so that SQLite can hold the path."""
    return path.encode(errors="backslashreplace").decode()


def _names_of(path: str | PathLike[str]) -> set[str]:
    """Return a path with and without its links, and for a folder also where its files really are."""
    if not os.fspath(path):
        return set()
    path = Path(path).expanduser()
    files = find_files([path], ReadOptions(format="text")) if path.is_dir() else ()
    return {_absolute(path), real_path(path), *(real_path(file) for file in files if isinstance(file, Path))}


def _with_parents(paths: Iterable[str]) -> Iterator[str]:
    for path in paths:
        yield path
        yield from map(str, PurePath(path).parents)
