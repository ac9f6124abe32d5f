"""Labelled corpora, each with a knowledge base and the true class of some of its terms."""

import json
import lzma
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path

import numpy as np

from corpus_store.tokenize import find_tokens
from spacy_okgraph import Document, OKGraph
from spacy_okgraph.extraction.classes.spans.keys import key_of
from spacy_okgraph.extraction.classes.terms.pool import Pool

HELD_OUT_CHARS = 200_000
"""A third of the training text, or this much, is kept from the knowledge base, to teach about text that it lacks."""
MAX_TERM_TOKENS = 6
NESTED = 0.3
"""How much it counts against a term that it stands inside a longer labelled span."""
MIN_LISTED_COUNT, USES_A_VOTE = 3, 30
"""A list of members lacks many rare ones, so it counts more about frequent terms."""


Truth = tuple[np.ndarray, np.ndarray]
"""How much evidence there is about each term of a pool, and the share of it that speaks for each label."""


@dataclass
class Corpus:
    name: str
    kb: OKGraph
    seeds: dict[str, list[str]]
    """Those of each label from which an episode may draw."""
    truth: Callable[[Pool], Truth]
    held_out: list[dict] = field(default_factory=list)
    test: list[dict] = field(default_factory=list)


def read_domain(folder: Path, further_text: Path, work: Path) -> Corpus | None:
    """Read `task.json`, `train.jsonl.xz` and `test.jsonl.xz`. Return None if the task has no sets."""
    task = json.loads((folder / "task.json").read_text("utf-8"))
    if not task.get("sets"):
        return None
    train, test = (_records(folder / f"{part}.jsonl.xz") for part in ("train", "test"))
    size = sum(len(record["text"].encode()) for record in train)
    step, path = max(3, size // HELD_OUT_CHARS), work / f"{folder.name}.okg"
    if not path.exists():
        own = [Document(record["text"], id=record["id"]) for at, record in enumerate(train) if at % step]
        OKGraph.build([*own, *(further_text / f"{name}.jsonl.xz" for name in task["text"])], path, task["lang"])
    kb = OKGraph.open(path)
    return Corpus(
        folder.name, kb, task["sets"], cache(partial(_label_terms, kb, train, list(task["sets"]))), train[::step], test
    )


def read_lists(path: Path, suite: Path) -> Corpus:
    """Read the `expand_set` queries of a gold file. Each group is a class."""
    kb, seeds, members = OKGraph.open(path), defaultdict(list), defaultdict(set)
    for query in map(json.loads, suite.read_text("utf-8").splitlines()):
        if query["task"] == "expand_set":
            seeds[query["group"]] += [seed for seed in query["seeds"] if seed not in seeds[query["group"]]]
            members[query["group"]].update(query["seeds"], *query["gold"])
    lexicon = kb.model.lexicon
    shares = np.zeros((len(lexicon), len(seeds)), np.float32)
    for column, label in zip(shares.T, seeds, strict=True):
        are_names = np.mean([lexicon.names[seed.term] for seed in kb.resolver.terms(seeds[label])]) > 0.5
        column[
            [term for text in members[label] for term in lexicon.readings(text) if lexicon.names[term] == are_names]
        ] = 1
    uses = (lexicon.counts / USES_A_VOTE).clip(0.2, 50) * (lexicon.counts >= MIN_LISTED_COUNT)
    return Corpus(suite.stem, kb, dict(seeds), lambda pool: (uses[pool.terms] * (pool.terms > 0), shares[pool.terms]))


def _records(path: Path) -> list[dict]:
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def _label_terms(kb: OKGraph, records: list[dict], labels: list[str], pool: Pool) -> Truth:
    lexicon, readings = kb.model.lexicon, defaultdict(dict)
    spellings = zip(
        lexicon.spellings.head(len(lexicon.spellings)), pool.rows[lexicon.spelling_terms].tolist(), strict=True
    )
    for spelling, row in (*spellings, *zip(pool.texts, range(len(pool)), strict=True)):
        readings[key_of(spelling)].setdefault(spelling, row)
    uses, hits = np.zeros(len(pool) + 1), np.zeros((len(pool) + 1, len(labels)), np.float32)  # Row -1 is for the rest.
    tokens = find_tokens([record["text"] for record in records], kb.store.tokenizer().load())
    keys, chars = np.array(list(map(key_of, tokens.forms)), object)[tokens.form_ids], tokens.chars.tolist()
    bounds = tokens.texts.searchsorted(np.arange(len(records) + 1)).tolist()
    for record, begin, stop in zip(records, bounds, bounds[1:], strict=False):
        spans = {(start, end): label for start, end, label, *_ in record["spans"]}
        reach = {char: end for start, end in spans for char in range(start, end)}
        for first in filter(keys.__getitem__, range(begin, stop)):
            key, start = "", chars[first][0]
            for last in range(first, min(first + MAX_TERM_TOKENS, stop)):
                key, end = key + keys[last], chars[last][1]
                if keys[last] and (rows := readings.get(key)):
                    row, label = rows.get(record["text"][start:end], next(iter(rows.values()))), spans.get((start, end))
                    uses[row] += NESTED if label is None and reach.get(start, 0) >= end else 1
                    if label in labels:
                        hits[row, labels.index(label)] += 1
    return uses[:-1], hits[:-1] / uses[:-1, None].clip(min=1e-3)
