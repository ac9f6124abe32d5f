"""Give entities fine-grained types, learnt from examples."""

from .entities import Entity
from .files import read_entities, read_examples
from .settings import LEVELS, TyperSettings
from .typer import EntityTyper

__all__ = ["LEVELS", "Entity", "EntityTyper", "TyperSettings", "read_entities", "read_examples"]
