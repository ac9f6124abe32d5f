"""The throughput of the three components, as a share of the same `nlp.pipe` with a sentencizer only.

Run: python benchmarks/pipeline.py KB TEXTS

TEXTS is any corpus file in the language of KB. Each run has a new pipeline, so no cache is warm.
"""

import argparse
import gc
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import spacy
from spacy.language import Language

from corpus_store import Document, ReadOptions
from corpus_store.markup import strip_markup
from corpus_store.readers import read_file
from spacy_okgraph import OKGraph
from spacy_okgraph.extraction.text.reading import reader_for

COMPONENTS = ("okgraph_sets", "okgraph_labels", "okgraph_relations")
SETS = [["Italy", "France", "Germany"], ["iron", "copper", "zinc"]]
RELATION = [("Italy", "Rome"), ("France", "Paris"), ("Germany", "Berlin")]
ONE_AT_A_TIME = 2000
IMPORT = "import spacy, time; t = time.perf_counter(); import {}; print(time.perf_counter() - t)"


def read_texts(path: Path, chars: int) -> Iterator[str]:
    for item in read_file(path, ReadOptions()):
        if isinstance(item, Document):
            yield (text := strip_markup(item).text)
            if (chars := chars - len(text)) < 0:
                return


def more_sets(kb: OKGraph, count: int) -> list[list[str]]:
    """Draw terms that the corpus often lists, each with its two usual partners."""
    model = kb.model
    listed = np.flatnonzero(np.diff(model.partners.offsets) >= 10)
    terms = np.random.default_rng(0).permutation(listed)[:count]
    return [[model.lexicon.texts[t] for t in (term, *model.partners[term][0][:2])] for term in terms]


def make_pipeline(kb: Path | None = None) -> Language:
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    for name in COMPONENTS if kb else ():
        nlp.add_pipe(name, config={"kb": str(kb)})
    return nlp


@contextmanager
def timed(what: str) -> Iterator[None]:
    start = time.process_time()
    yield
    print(f"{what}: {time.process_time() - start:.2f} s")


def time_pipe(nlp: Language, texts: list[str], batched: bool) -> tuple[float, int]:
    """Return the CPU seconds, and the number of spans."""
    reader_for.cache_clear()
    nlp("Load what is loaded at first use, such as the capital of Peru.")
    gc.collect()
    start = time.process_time()
    spans = sum(len(doc.spans.get("okgraph", ())) for doc in (nlp.pipe(texts) if batched else map(nlp, texts)))
    return time.process_time() - start, spans


def compare(saved: Path, kind: str, texts: list[str], runs: int, batched: bool = True) -> None:
    """Time the two pipelines in turn, and compare their best runs."""
    times = [
        (time_pipe(make_pipeline(), texts, batched), time_pipe(spacy.load(saved), texts, batched)) for _ in range(runs)
    ]
    (plain, _), (full, spans) = map(min, zip(*times, strict=True))
    each = f"{1000 * full / len(texts):.2f} ms each"
    print(f"  {len(texts):,} {kind}: {plain / full:.2f} of the throughput, {each}, {spans:,} spans")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kb", type=Path)
    parser.add_argument("texts", type=Path)
    parser.add_argument("--chars", type=int, default=5_000_000)
    parser.add_argument("--sets", type=int, nargs="+", default=[2, 20])
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()

    kb, long = OKGraph.open(arguments.kb), list(read_texts(arguments.texts, arguments.chars))
    short = [sentence.text for doc in make_pipeline().pipe(long) for sentence in doc.sents]
    seeded, seeds = make_pipeline(arguments.kb), iter([*SETS, *more_sets(kb, max(arguments.sets))])
    with timed("add_relation"):
        seeded.get_pipe("okgraph_relations").add_relation(RELATION)
    for before, count in zip([0, *arguments.sets], arguments.sets, strict=False):
        with timed(f"learning {count} sets"):
            for index in range(before, count):
                seeded.get_pipe("okgraph_sets").add_set(next(seeds), f"SET_{index}")
            seeded.get_pipe("okgraph_sets").initialize()
        with tempfile.TemporaryDirectory() as folder:
            seeded.to_disk(saved := Path(folder))
            size = sum(file.stat().st_size for file in saved.glob("okgraph_*/*"))
            with timed(f"{count} sets, {size / 1e6:.1f} MB saved, spacy.load"):
                spacy.load(saved)
            compare(saved, "sentences", short, arguments.runs)
            compare(saved, "documents", long, arguments.runs)
            compare(saved, "sentences, one at a time", short[:ONE_AT_A_TIME], arguments.runs, batched=False)

    command = [sys.executable, "-c", IMPORT.format("spacy_okgraph.pipeline.factories")]
    print(f"The factories add {1000 * float(subprocess.check_output(command)):.0f} ms to spacy.blank")


if __name__ == "__main__":
    main()
