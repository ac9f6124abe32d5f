"""Time the build and every query, in Python and on the command line, beside plain spaCy and gensim.

Run: python benchmarks/speed.py CORPUS.jsonl... [--lang en] [--build-only]

Queries are drawn from each corpus, so nothing has been tuned to them. benchmarks/pipeline.py times the components.
"""

import argparse
import json
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors
from processes import OKGRAPH, run, size_of

from spacy_okgraph import OKGraph

QUERIES = 30
SetQuery = list[str]
RelationQuery = list[tuple[str, str]]


def draw_sets(kb: OKGraph, ranks: Iterable[float]) -> list[SetQuery]:
    """Return the content words of some frequency ranks, each with its two nearest siblings."""
    lexicon = kb.model.lexicon
    words = np.flatnonzero(lexicon.is_word(np.arange(len(kb.model.space))))
    seeds = [lexicon.texts[words[int(rank)]] for rank in ranks]
    return [[seed, *(term.text for term in kb.expand_set([seed], k=2))] for seed in seeds]


def draw_relation(kb: OKGraph, seeds: SetQuery) -> RelationQuery:
    """Pair each seed with its class name: a relation that any corpus has."""
    return [(seed, kb.label_set([seed], k=1)[0].text) for seed in seeds]


def milliseconds(function: Callable[..., object], queries: Iterable[object]) -> list[float]:
    def once(query: object) -> float:
        start = time.perf_counter()
        function(query)
        return 1000 * (time.perf_counter() - start)

    return [min(once(query), once(query)) for query in queries]


def report(name: str, value: float, unit: str, yardstick: float, of: str) -> None:
    print(f"  {name:34} {value:9.2f} {unit:3} {value / yardstick:7.2f} x {of}", flush=True)


def time_queries(kb: OKGraph, vectors: KeyedVectors) -> tuple[SetQuery, RelationQuery]:
    """Report the Python API's times, and return a query of each kind for the command line."""
    sets = draw_sets(kb, np.geomspace(100, len(kb.model.space) // 10, QUERIES))
    frequent = draw_sets(kb, range(5))
    relations, frequent_relations = ([draw_relation(kb, seeds) for seeds in group] for group in (sets, frequent))
    keys = [vectors.index_to_key[rank : rank + 3] for rank in range(100, 100 + 10 * QUERIES, 10)]

    def analogies(seeds: list[str]) -> None:
        for head, _ in vectors.most_similar(seeds[:2], topn=100):
            vectors.most_similar([head, seeds[2]], [seeds[0]], topn=1)

    nearest = statistics.median(milliseconds(lambda seeds: vectors.most_similar(seeds, topn=20), keys))
    offsets = statistics.median(milliseconds(analogies, keys[:10]))
    of_sets, of_relations = (
        (sets, frequent, nearest, "most_similar"),
        (relations, frequent_relations, offsets, "100 analogies"),
    )
    for name, function, (usual, hard, yardstick, of) in (
        ("expand_set", lambda seeds: kb.expand_set(seeds, k=20), of_sets),
        ("expand_set, k=None", lambda seeds: kb.expand_set(seeds, k=None), of_sets),
        ("label_set", lambda seeds: kb.label_set(seeds, k=10), of_sets),
        ("evidence", lambda seeds: kb.evidence(*seeds[:2]), of_sets),
        ("expand_relation", lambda seeds: kb.expand_relation(seeds, k=100), of_relations),
        (
            "complete_relation",
            lambda seeds: kb.complete_relation(seeds[1:] or seeds, seeds[0][0]),
            of_relations,
        ),
        ("label_relation", lambda seeds: kb.label_relation(seeds, k=10), of_relations),
    ):
        times = milliseconds(function, usual)
        report(name, statistics.median(times), "ms", yardstick, of)
        report(
            "  slowest",
            max(times + milliseconds(function, hard)),
            "ms",
            statistics.median(times),
            "its median",
        )
    return sets[0], relations[0]


def time_commands(path: Path, seeds: SetQuery, relation: RelationQuery) -> None:
    def best(*command: object) -> float:
        return min(run(*command).seconds for _ in range(3))

    spacy = best(sys.executable, "-c", "import spacy")
    pairs = ["=".join(term.replace("=", r"\=") for term in pair) for pair in relation]
    report("okgraph --help", best(*OKGRAPH, "--help"), "s", spacy, "import spacy")
    for command, arguments in (
        ("expand-set", seeds),
        ("label-set", seeds),
        ("evidence", seeds[:1]),
        ("expand-relation", pairs),
        ("label-relation", pairs),
    ):
        report(f"okgraph {command}", best(*OKGRAPH, command, path, *arguments), "s", spacy, "import spacy")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", nargs="+", type=Path)
    parser.add_argument("--lang", default="en")
    parser.add_argument("--build-only", action="store_true")
    args = parser.parse_args()
    for corpus in args.corpora:
        with tempfile.TemporaryDirectory() as scratch, corpus.open(encoding="utf-8") as records:
            text = sum(len(json.loads(record)["text"].encode()) for record in records)
            print(f"{corpus.name}: {text / 1e6:.0f} MB of text", flush=True)
            path = Path(scratch, "kb")
            plain = run(sys.executable, Path(__file__).with_name("plain.py"), corpus, scratch, args.lang)
            build = run(*OKGRAPH, "build", path, corpus, "--lang", args.lang)
            report("okgraph build", build.seconds, "s", plain.seconds, f"plain.py ({plain.seconds:.0f} s)")
            report("  memory", build.gigabytes, "GB", plain.gigabytes, "plain.py")
            report("  disk", size_of(path) / 1e6, "MB", text / 1e6, "the text")
            if not args.build_only:
                vectors = KeyedVectors.load_word2vec_format(Path(scratch, "vectors.bin"), binary=True)
                time_commands(path, *time_queries(OKGraph.open(path), vectors))


if __name__ == "__main__":
    main()
