"""Show what each signal of the default algorithms adds: the change in a task's main figure without it.

Run: python benchmarks/signals.py KB GOLD.jsonl
"""

import sys

from spacy_okgraph import OKGraph, evaluate
from spacy_okgraph.tasks import relation_expansion, relation_labeling, set_expansion, set_labeling

DEFAULTS = (
    (set_expansion.ensemble.WEIGHTS, set_expansion.EnsembleSetExpander, ["expand_set", "expand_singleton"]),
    (set_labeling.ensemble.WEIGHTS, set_labeling.EnsembleSetLabeler, ["label_set", "hypernyms"]),
    (
        relation_expansion.ensemble.WEIGHTS,
        relation_expansion.EnsembleRelationExpander,
        ["expand_relation", "expand_one_pair"],
    ),
    (
        relation_labeling.ensemble.WEIGHTS,
        relation_labeling.EnsembleRelationLabeler,
        ["label_relation", "label_one_pair"],
    ),
)


def main(path: str, gold: str) -> None:
    kb = OKGraph.open(path)

    def figures(algorithm: object, tasks: list[str]) -> list[float]:
        scores = evaluate(kb, gold, {"it": algorithm}, tasks=tasks)
        return [score.metrics.get("MAP", score.metrics.get("MRR")) for score in scores]

    for signals, algorithm, tasks in DEFAULTS:
        whole = figures(algorithm(), tasks)
        print(*(f"{task} {figure:.3f}" for task, figure in zip(tasks, whole, strict=True)), sep="  ")
        for signal in signals:
            without = figures(algorithm(weights={signal: 0}), tasks)
            print(f"  {signal:18}", *(f"{a - b:+.3f}" for a, b in zip(whole, without, strict=True)), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
