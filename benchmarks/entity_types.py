"""Score the entity typer as its levels are added, and time its fit.

    python benchmarks/entity_types.py KB EXAMPLES GOLD... [OPTIONS]

EXAMPLES and each GOLD are tables as `okgraph type` reads them.
"""

import argparse
import random
import time
from collections import defaultdict
from pathlib import Path

from spacy_okgraph import Entity, EntityTyper, OKGraph
from spacy_okgraph.entity_types import LEVELS, TyperSettings, read_examples

Examples = list[tuple[Entity, str]]


def sample(examples: Examples, per_type: int) -> Examples:
    """Draw some entities of each type, with all the types that they have."""
    by_type = defaultdict(list)
    for entity, type_ in random.Random(0).sample(examples, len(examples)):
        by_type[type_].append(entity)
    drawn = {entity for entities in by_type.values() for entity in entities[:per_type]}
    return [(entity, type_) for entity, type_ in examples if entity in drawn]


def micro_f1(typer: EntityTyper, gold: Examples) -> float:
    entities = list(dict.fromkeys(entity for entity, _ in gold))
    answers = zip(entities, typer.predict(entities), strict=True)
    found = {(entity, type_.text) for entity, types in answers for type_ in types}
    return 2 * len(found & set(gold)) / (len(found) + len(set(gold)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kb")
    parser.add_argument("examples")
    parser.add_argument("gold", nargs="+", type=Path)
    parser.add_argument("--per-type", type=int, help="learn from this many examples of each type")
    parser.add_argument("--last", action="store_true", help="only the typer with all levels")
    parser.add_argument("--detached", action="store_true", help="also that typer, detached")
    parser.add_argument("--encoder", help="add a sentence encoder to every typer")
    args = parser.parse_args()
    kb, examples = OKGraph.open(args.kb), read_examples(args.examples)
    examples = sample(examples, args.per_type) if args.per_type else examples
    golds = {path.stem: read_examples(path) for path in args.gold}

    def report(label: str, typer: EntityTyper, start: float) -> None:
        seconds = time.process_time() - start
        scores = "  ".join(f"{name} {micro_f1(typer, gold):.3f}" for name, gold in golds.items())
        print(f"{label:14} {scores}  {seconds:.0f} CPU s  {len(typer.to_bytes()) / 1e6:.0f} MB", flush=True)

    levels = [level for level in LEVELS if any(getattr(entity, level, True) for entity, _ in examples)]
    for count in range(len(levels) if args.last else 1, len(levels) + 1):
        start, settings = time.process_time(), TyperSettings(tuple(levels[:count]))
        typer = EntityTyper.fit(examples, kb, encoder=args.encoder, settings=settings)
        report(f"+ {levels[count - 1]}", typer, start)
    if args.detached:
        start = time.process_time()
        report("detached", typer.detached(), start)


if __name__ == "__main__":
    main()
