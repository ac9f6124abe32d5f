"""Give entities fine-grained types, learnt from examples."""

from .. import registry
from ..tasks import DEFAULT
from .entities import Entity
from .files import read_entities, read_examples
from .settings import LEVELS, TyperSettings
from .typer import EntityTyper

registry.entity_typers.register(DEFAULT, func=TyperSettings)

__all__ = ["LEVELS", "Entity", "EntityTyper", "TyperSettings", "read_entities", "read_examples"]
