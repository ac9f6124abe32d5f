"""Make an algorithm from a block of a config file."""

import inspect
from collections.abc import Mapping
from importlib import import_module
from typing import Any

import catalogue

from corpus_store.errors import InputError
from corpus_store.registry import look_up

from . import registry, tasks  # noqa: F401  (It registers the algorithms.)

_LAZY_PACKAGES = {"@okg_taxonomy_expanders": ".taxonomy", "@okg_entity_typers": ".entity_types"}
"""These packages import SciPy, so they register their algorithms only once a block names them."""
_ACCEPTED: dict[Any, tuple[type, ...]] = {float: (int, float), bool: (bool,), str: (str,)}
"""What a setting with one of these annotations may be. Other settings are left to their algorithm."""


def make_algorithm(block: Mapping[str, Any]) -> Any:
    """Return the algorithm of a block such as `{"@okg_set_expanders": "depth", "width": 10}`.

    A setting may be such a block itself.
    """
    choices = registry_of(block)
    settings = dict(block)
    name = settings.pop(key_of(choices))
    factory = look_up(choices, str(name), "algorithm")
    signature = inspect.signature(factory)
    try:
        signature.bind(**settings)
    except TypeError as error:
        known = ", ".join(signature.parameters) or "none"
        raise InputError(f"The algorithm {name} cannot be made: {error}. Its settings: {known}.") from None
    for key, value in settings.items():
        if key in signature.parameters and not _fits(value, signature.parameters[key].annotation):
            raise InputError(f"The setting {key} of the algorithm {name} cannot be {value!r}.")
    return factory(**{key: make_algorithm(v) if _is_block(v) else v for key, v in settings.items()})


def registry_of(block: Mapping[str, Any]) -> catalogue.Registry:
    """Return the registry that a block's `@` key names."""
    registries = {
        key_of(choices): choices
        for choices in vars(registry).values()
        if isinstance(choices, catalogue.Registry) and choices not in (registry.readers, registry.tokenizers)
    }
    keys = [key for key in block if key in registries] if isinstance(block, Mapping) else []
    if len(keys) != 1:
        raise InputError(f"An algorithm's block has one of {', '.join(registries)}, unlike {block!r}.")
    if keys[0] in _LAZY_PACKAGES:
        import_module(_LAZY_PACKAGES[keys[0]], __package__)
    return registries[keys[0]]


def key_of(choices: catalogue.Registry) -> str:
    """Return the key that names a registry in a config block."""
    return f"@{choices.namespace[-1]}"


def _is_block(value: object) -> bool:
    return isinstance(value, Mapping) and any(str(key).startswith("@") for key in value)


def _fits(value: object, annotation: Any) -> bool:
    if annotation is int:  # A count.
        return type(value) is int and value >= 0
    return annotation not in _ACCEPTED or type(value) in _ACCEPTED[annotation]
