"""A whole knowledge graph from a corpus: extracting, saving and exporting it."""

from .triples import IS_A, MIN_SCORE, Description, Graph, Triple

__all__ = ["IS_A", "MIN_SCORE", "Description", "Graph", "Triple"]
