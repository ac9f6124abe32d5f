"""Registries that other packages extend through entry points, such as `spacy_okg_readers`."""

from collections.abc import Callable
from typing import Any

import catalogue

from .errors import InputError

readers = catalogue.create("spacy", "okg_readers", entry_points=True)
tokenizers = catalogue.create("spacy", "okg_tokenizers", entry_points=True)


def look_up(registry: catalogue.Registry, name: str, kind: str) -> Callable[..., Any]:
    """Return the function registered as `name`, or say which names exist for this `kind` of thing."""
    try:
        # `get` reads through all installed entry points first, which would be a tenth of a query's time.
        function: Callable[..., Any] = catalogue.REGISTRY.get((*registry.namespace, name)) or registry.get(name)
    except catalogue.RegistryError:
        raise InputError(f"Unknown {kind} {name!r}. Choose from: {', '.join(sorted(registry.get_all()))}.") from None
    return function
