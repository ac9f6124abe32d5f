"""Fit the classifiers that find the members of sets, save them, and score them on domains that were left out.

Run: python benchmarks/fit_classes.py WORK --domains FOLDER --text FOLDER --lists KB GOLD.jsonl --lists KB GOLD.jsonl

Each folder of `--domains` teaches about broad sets and about spans. It has `train.jsonl.xz` and `test.jsonl.xz`, with
`id`, `text` and `spans` as [start, end, label], and `task.json`, with `lang`, the seeds of each label as `sets`, and
as `text` the names of further corpora, which are NAME.jsonl.xz in `--text`. No test document is fitted on.
Each of two or more `--lists` teaches about narrow sets. WORK keeps the knowledge bases: empty it when building changes.
"""

import argparse
import os
import warnings
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

import numpy as np
from fitting.corpora import read_domain, read_lists
from fitting.episodes import FIRST_TEN, THREE, domain_episodes, list_episodes
from fitting.networks import ALL
from fitting.spans import Trial, fit_spans
from fitting.terms import Folds, fit_narrow, fit_narrowness, fit_rounds

from spacy_okgraph import UnknownTermWarning
from spacy_okgraph.extraction.classes.classifiers import save
from spacy_okgraph.pipeline.factories import SETS_THRESHOLD

THRESHOLDS = (0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.7, 0.9)
BINS, MIN_SPANS = (0.1, 0.3, 0.5, 0.7, 0.9, 1.01), 30


def main(work: Path, domains: Path, text: Path, lists: list[list[Path]]) -> None:
    work.mkdir(parents=True, exist_ok=True)
    corpora = filter(None, (read_domain(folder, text, work) for folder in sorted(domains.iterdir())))
    broad = [episode for corpus in corpora for episode in domain_episodes(corpus)]
    narrow = [episode for kb, gold in lists for episode in list_episodes(read_lists(kb, gold))]
    folds = merged(fit_rounds(broad), fit_narrow(narrow))
    folds = merged(folds, fit_narrowness([*broad, *narrow], folds))
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        trials = list(threads.map(lambda episode: Trial.run(episode, folds[episode.corpus.name]), broad))
    folds = merged(folds, fit_spans(trials))
    save(folds[ALL])
    report(trials, folds)


def merged(*parts: Folds) -> Folds:
    """A part that a corpus did not teach has no fold for it."""
    names = {name for part in parts for name in part}
    return {name: {key: value for part in parts for key, value in part.get(name, part[ALL]).items()} for name in names}


def report(trials: list[Trial], folds: Folds) -> None:
    results = {
        kind: {
            t.episode.corpus.name: t.test(folds[t.episode.corpus.name]["spans"])
            for t in trials
            if t.episode.kind == kind
        }
        for kind in (FIRST_TEN, THREE)
    }
    print("Span F1 with the domain left out, from the first ten seeds and from three random ones")
    for name in [*results[THREE], "mean"]:
        rows = [[some[name]] if name in some else some.values() for some in results.values()]
        print(f"  {name:12}", *(f"{np.mean([_figures(*each, SETS_THRESHOLD)[2] for each in row]):.3f}" for row in rows))
    print("Threshold, and the mean precision, recall and F1 from ten seeds")
    for threshold in THRESHOLDS:
        figures = np.mean([_figures(*each, threshold) for each in results[FIRST_TEN].values()], axis=0)
        print(f"  {threshold:<12}", *(f"{figure:.3f}" for figure in figures))
    print("Scores from, their mean, the share of those spans that is right, and the least and most in one domain")
    for low, high in pairwise(BINS):
        inside = [(s[(s >= low) & (s < high)], r[(s >= low) & (s < high)]) for s, r, _ in results[FIRST_TEN].values()]
        shares = [right.mean() for _, right in inside if len(right) >= MIN_SPANS]
        figures = *(np.concatenate(column).mean() for column in zip(*inside, strict=True)), min(shares), max(shares)
        print(f"  {low:<12}", *(f"{figure:.3f}" for figure in figures))


def _figures(scores: np.ndarray, is_right: np.ndarray, labelled: int, threshold: float) -> tuple[float, float, float]:
    found, right = np.count_nonzero(scores >= threshold), np.count_nonzero(is_right[scores >= threshold])
    return right / max(1, found), right / labelled, 2 * right / (found + labelled)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("work", type=Path)
    parser.add_argument("--domains", type=Path, required=True)
    parser.add_argument("--text", type=Path, required=True)
    parser.add_argument("--lists", type=Path, nargs=2, action="append", required=True)
    warnings.simplefilter("ignore", UnknownTermWarning)
    main(**vars(parser.parse_args()))
