"""The registries of algorithms. Other packages add to them through entry points such as `spacy_okg_set_expanders`.

A registered name stands for a factory, which takes the algorithm's settings as keywords.
"""

import catalogue

from corpus_store.registry import readers, tokenizers

entity_typers = catalogue.create("spacy", "okg_entity_typers", entry_points=True)
set_expanders = catalogue.create("spacy", "okg_set_expanders", entry_points=True)
set_labelers = catalogue.create("spacy", "okg_set_labelers", entry_points=True)
relation_expanders = catalogue.create("spacy", "okg_relation_expanders", entry_points=True)
relation_labelers = catalogue.create("spacy", "okg_relation_labelers", entry_points=True)
taxonomy_expanders = catalogue.create("spacy", "okg_taxonomy_expanders", entry_points=True)

__all__ = [
    "entity_typers",
    "readers",
    "relation_expanders",
    "relation_labelers",
    "set_expanders",
    "set_labelers",
    "taxonomy_expanders",
    "tokenizers",
]
