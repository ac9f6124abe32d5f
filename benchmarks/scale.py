"""Show how a build's time, memory and disk grow with its text.

Run: python benchmarks/scale.py CORPUS.jsonl... --megabytes 10 100 270 1000

Each size takes the start of the corpora. Past their end it goes through them again, each time with a new
spelling for some of their words, so that the vocabulary keeps growing as real text's does.
"""

import argparse
import json
import tempfile
import zlib
from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from pathlib import Path

from processes import OKGRAPH, run, size_of

from spacy_okgraph import OKGraph

RESPELT = 4
"""One word in this many, of those with over five letters, is new in each pass."""


@lru_cache(2_000_000)
def respell(word: str, turn: int) -> str:
    is_new = len(word) > 5 and word[:4].isalpha() and (zlib.crc32(word[:5].lower().encode()) + turn) % RESPELT == 0
    return f"{word[:3]}{chr(ord('a') + turn % 26)}q{word[3:]}" if is_new else word


def texts(corpora: list[Path]) -> Iterator[str]:
    for turn in count():
        for corpus in corpora:
            with corpus.open(encoding="utf-8") as records:
                for text in (json.loads(record)["text"] for record in records):
                    yield " ".join([respell(word, turn) for word in text.split(" ")]) if turn else text


def write_corpus(path: Path, corpora: list[Path], size: float) -> None:
    with path.open("w", encoding="utf-8") as file:
        for text in texts(corpora):
            file.write(json.dumps({"text": text}, ensure_ascii=False) + "\n")
            if (size := size - len(text.encode())) <= 0:
                return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", nargs="+", type=Path)
    parser.add_argument("--megabytes", nargs="+", type=int, required=True)
    args = parser.parse_args()
    for megabytes in args.megabytes:
        with tempfile.TemporaryDirectory() as scratch:
            corpus, path = Path(scratch, "corpus.jsonl"), Path(scratch, "kb")
            write_corpus(corpus, args.corpora, megabytes * 1e6)
            ingest, train = run(*OKGRAPH, "ingest", path, corpus), run(*OKGRAPH, "train", path)
            print(
                f"{megabytes} MB: {len(OKGraph.open(path).model.lexicon):,} terms, "
                f"ingest {ingest.seconds:.0f} s ({ingest.cpu_seconds:.0f} CPU), "
                f"train {train.seconds:.0f} s ({train.cpu_seconds:.0f} CPU), "
                f"{max(ingest.gigabytes, train.gigabytes):.2f} GB of memory, "
                f"{size_of(path) / 1e6:.0f} MB on disk",
                flush=True,
            )


if __name__ == "__main__":
    main()
