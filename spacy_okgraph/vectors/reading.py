"""Stream the vectors of a word2vec file or a spaCy pipeline.

Published files run to gigabytes, of which a corpus needs a small part, so only wanted rows are parsed.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path

import numpy as np

from corpus_store.errors import InputError
from corpus_store.readers.source import ReadOptions, Source, open_source

Entries = Iterator[tuple[str, np.ndarray]]
Wanted = Callable[[str], bool]

MAX_DIMENSIONS = 10_000
MAX_KEY_BYTES = 10_000

_UNSUPPORTED = {
    rb"\x80[\x02-\x05]": (
        "this is a pickle, as gensim's save() writes, and loading one can run code. Convert it with "
        "Word2Vec.load(path).wv.save_word2vec_format('vectors.txt'), "
        "or with KeyedVectors.load(path) for bare vectors."
    ),
    rb"\xba\x16\x4f\x2f": "this is a fastText model. Give the .vec file that goes with it.",
    rb"PK\x03\x04": "this is a zip archive. Unpack it, and give the vector file inside.",
    rb"\x93NUMPY": "a NumPy array has no words. Save words and vectors in word2vec format.",
}
_HEADER = re.compile(r"\s*([0-9]{1,12})[ \t]+([0-9]{1,12})\s*")
_ENDS_IN_NUMBERS = re.compile(rb"([ \t]-?[0-9][-+.0-9eE]*){2}\s*$")
_SPARE_NUMBER = re.compile(r" -?[0-9]\.[0-9]{3,}$")


def locate(source: str | Path) -> str:
    """Return the absolute path of a file or folder, or the name of an installed package as it is."""
    path = Path(source).expanduser()
    return str(path.resolve()) if path.exists() else str(source)


def is_present(source: str) -> bool:
    """Whether there is such a file, folder or package."""
    from importlib.util import find_spec

    return Path(source).exists() or (source.isidentifier() and find_spec(source) is not None)


def read_vectors(source: str, wanted: Wanted, words: Iterable[str] = ()) -> Entries:
    """Yield each `wanted` key with its vector. Subword vectors, which have no keys, are made for `words`."""
    if not is_present(source):
        raise InputError(f"There is no vector file, pipeline folder or installed pipeline {source}.")
    if Path(source).is_dir() or not Path(source).exists():
        yield from _read_pipeline(source, wanted, words)
        return
    with open_source(Path(source), ReadOptions()) as file:
        for magic, problem in _UNSUPPORTED.items():
            if re.match(magic, file.sample):
                raise file.error(problem)
        first, second, *_ = *file.sample.split(b"\n", 2), b""
        header = _HEADER.fullmatch(first.decode("latin-1"))
        if header and second.strip() and not _ENDS_IN_NUMBERS.search(second[-200:]):
            yield from _read_binary(file, int(header[1]), int(header[2]), wanted)
        else:
            yield from _read_text(file, wanted)


def _read_text(file: Source, wanted: Wanted) -> Entries:
    lines = ((number, line) for number, line in enumerate(file.lines(), 1) if line.strip())
    if (first := next(lines, None)) is None:
        raise file.error("there are no vectors in it.")
    if header := _HEADER.fullmatch(first[1]):
        count, width, rest = int(header[1]), int(header[2]), chain(lines)
    else:
        count, width, rest = 0, len(first[1].split()) - 1, chain([first], lines)
    _check_width(file, width)
    problem = f"expected a word and {width} numbers, as in word2vec's text format."
    seen = 0
    for seen, (number, line) in enumerate(rest, 1):
        key, *numbers = line.rsplit(maxsplit=width)
        if len(numbers) == width - 1 and line[0].isspace():  # The vector of a space.
            continue
        if len(numbers) != width or _SPARE_NUMBER.search(key):
            raise file.error(problem, number)
        if (is_wanted := wanted(key := key.strip(" \t"))) or seen == 1:
            try:
                vector = np.array(numbers, np.float32)
            except ValueError:
                raise file.error(problem, number) from None
            if is_wanted:
                yield key, vector
    if seen < count:
        raise file.error(f"its first line promises {count:,} vectors, but it ends after {seen:,}.")


def _read_binary(file: Source, count: int, width: int, wanted: Wanted) -> Entries:
    _check_width(file, width)
    read = file.binary.read
    file.binary.readline()
    for index in range(count):
        name = bytearray()
        while (byte := read(1)) not in b" " and len(name) < MAX_KEY_BYTES:
            name += byte
        if byte != b" " or len(data := read(4 * width)) < 4 * width:
            raise file.error(f"vector {index + 1:,} of {count:,} is cut short, or in no word2vec format.")
        if wanted(key := name.decode(errors="replace").lstrip("\n")):
            yield key, np.frombuffer(data, "<f4")


def _check_width(file: Source, width: int) -> None:
    if not 2 <= width <= MAX_DIMENSIONS:
        raise file.error(f"expected word2vec format: a word and 2 to {MAX_DIMENSIONS:,} numbers on each line.")


def _read_pipeline(source: str, wanted: Wanted, words: Iterable[str]) -> Entries:
    """Read the vocabulary alone, so that the pipeline's components need not be installed."""
    from spacy.util import get_package_path
    from spacy.vocab import Vocab

    root = Path(source) if Path(source).is_dir() else get_package_path(source)
    found = [*root.glob("vocab/strings.json"), *sorted(root.glob("*/vocab/strings.json"))]
    if not found:
        raise InputError(f"{source} is no spaCy pipeline: it has no vocab folder.")
    try:
        vocab = Vocab().from_disk(found[0].parent, exclude=["lookups"])
    except (OSError, ValueError, EOFError) as error:
        raise InputError(f"Cannot read the vectors of {source}: {' '.join(str(error).split())}") from error
    table = vocab.vectors
    if not table.size:
        raise InputError(f"The pipeline {source} has no vectors. Those named _md and _lg do.")
    if table.mode == "floret":
        yield from ((word, table.get_batch([word])[0]) for word in words if wanted(word))
    else:
        keys = ((vocab.strings[key], row) for key, row in table.key2row.items() if key in vocab.strings)
        yield from ((key, table.data[row]) for key, row in keys if wanted(key))
