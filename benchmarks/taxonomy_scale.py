"""Time taxonomy expansion on a generated hierarchy of the size of the whole Microsoft Academic Graph.

python benchmarks/taxonomy_scale.py [--concepts 350000] [--kb KB] [--output FILE]

A tenth of the leaves are held out and attached again. The names are made up, so Hit@k only shows that
the run worked.
"""

import argparse
import resource
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from spacy_okgraph import OKGraph, Taxonomy, TaxonomyExpander, read_taxonomy, write_taxonomy

INNER_SHARE = 0.15
PARENT_COUNTS = 0.55, 0.25, 0.2
"""The chances that a concept has one, two and three parents."""
INHERITANCE = 0.4
"""The chance that a name takes over the last words of its parent's."""


def vocabulary(size: int, kb: OKGraph | None, random: np.random.Generator) -> list[str]:
    """Return the corpus's commonest words, or made-up ones."""
    if kb:
        lexicon = kb.model.lexicon
        return [lexicon.texts[term] for term in np.flatnonzero(lexicon.is_word(np.arange(len(lexicon))))[:size]]
    syllables = [a + b + c for a in "bcdfglmnprstv" for b in "aeiou" for c in ("", "n", "r", "s")]
    return ["".join(random.choice(syllables, random.integers(2, 5))) for _ in range(size)]


def generate(size: int, words: list[str], random: np.random.Generator) -> list[tuple[str, str]]:
    """Grow a graph in which early concepts become hubs and a few words are very common."""
    names, taken, edges = ["root"], {"root"}, []
    while len(names) < size:
        inner = min(len(names), int(INNER_SHARE * size) + 1)
        parents = (inner * random.random(1 + random.choice(3, p=PARENT_COUNTS)) ** 3).astype(int)
        own = [words[int(len(words) * draw**3)] for draw in random.random(random.integers(1, 4))]
        inherited = names[parents[0]].split()[-2:] if random.random() < INHERITANCE else []
        if (name := " ".join([*own, *inherited]).lower()) not in taken:
            edges += [(names[parent], name) for parent in parents]
            names.append(name)
            taken.add(name)
    return edges


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--concepts", type=int, default=350_000)
    parser.add_argument("--kb", type=Path, help="a knowledge base to learn from, and to take words from")
    parser.add_argument("--output", type=Path, help="where to keep the generated taxonomy")
    args = parser.parse_args()
    random, kb = np.random.default_rng(0), OKGraph.open(args.kb) if args.kb else None
    edges = generate(args.concepts, vocabulary(max(100, args.concepts // 3), kb, random), random)
    leaves = sorted({child for _, child in edges} - {parent for parent, _ in edges})
    gold: dict[str, set[str]] = {leaves[i]: set() for i in random.permutation(len(leaves))[::10]}
    for parent, child in edges:
        gold.get(child, set()).add(parent)
    with TemporaryDirectory() as folder:
        path = args.output or Path(folder, "taxonomy.tsv")
        write_taxonomy(Taxonomy.from_edges(edge for edge in edges if edge[1] not in gold), path)
        print(f"{args.concepts:,} concepts, {len(edges):,} edges, {len(gold):,} leaves to attach", flush=True)
        start, cpu_start = time.perf_counter(), time.process_time()
        expander = TaxonomyExpander.fit(read_taxonomy(path), kb)
    print(f"read and fitted: {time.perf_counter() - start:.0f} s", flush=True)
    answers = expander.predict(gold, k=10)
    print(f"and predicted: {time.perf_counter() - start:.0f} s, {time.process_time() - cpu_start:.0f} s of CPU")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"peak memory: {peak / 1e9:.1f} GB")
    for k in 1, 10:
        hits = [any(term.text in right for term in row[:k]) for row, right in zip(answers, gold.values(), strict=True)]
        print(f"Hit@{k}: {np.mean(hits):.3f}")


if __name__ == "__main__":
    main()
