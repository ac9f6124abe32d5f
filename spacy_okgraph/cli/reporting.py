"""The tables of a seed file's scores."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple
from typing import TYPE_CHECKING

import typer

from .output import counted, table_lines

if TYPE_CHECKING:
    from ..evaluation import Report, Section


def print_report(report: "Report") -> None:
    """Write the tables of the spans and then of the triples, with an empty line between any two."""
    kinds = ("Spans", ["text"], report.spans), ("Triples", ["subject", "object"], report.triples)
    blocks = (block for title, terms, section in kinds if section for block in _blocks(title, terms, section))
    typer.echo("\n\n".join("\n".join(lines) for lines in blocks))


def _blocks(title: str, terms: Sequence[str], section: "Section") -> Iterator[list[str]]:
    yield [f"{title} in {counted(section.documents, 'document')}, at threshold {section.threshold:g}"]
    labels = [*section.labels.items(), ("(all)", section.overall)]
    yield table_lines(
        ["label", "gold", "found", "right", "precision", "recall", "F1", "overlap F1"],
        [(label, *astuple(accuracy)) for label, accuracy in labels],
    )
    yield table_lines(["threshold", "found", "precision", "recall", "F1"], map(astuple, section.by_threshold))
    for name, mistakes in ("wrong", section.wrong), ("missed", section.missed):
        if mistakes:
            rows = [(each.count, each.label, *each.terms, each.first) for each in mistakes]
            yield table_lines([name, "label", *terms, "first in"], rows)
