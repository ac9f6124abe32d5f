"""Load a Hugging Face model without running anyone's code: safetensors weights, and no remote modules."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from corpus_store.errors import InputError, MissingExtraError


@lru_cache(maxsize=2)
def load_pretrained(name: str, auto_class: str, feature: str) -> tuple[Any, Any]:
    """Return the tokenizer and network of a model's name or folder, as the `auto_class` of `transformers`."""
    try:
        import torch  # noqa: F401  `transformers` imports without it, and fails later.
        import transformers
        from safetensors import SafetensorError
    except ImportError as error:
        raise MissingExtraError(feature, "neural") from error
    try:
        with _quiet(transformers.logging):
            network, report = getattr(transformers, auto_class).from_pretrained(
                name, use_safetensors=True, trust_remote_code=False, output_loading_info=True
            )
            tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    except (OSError, ValueError, SafetensorError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise InputError(f"Cannot load the model {name!r}: {cause}") from error
    # Absent weights would be drawn at random. The pooler's are never used.
    if absent := sorted(key for key in report["missing_keys"] if "pooler" not in key):
        raise InputError(f"{feature} cannot use the model {name!r}, which has no weights for {absent[0]}.")
    return tokenizer, network.eval()


@contextmanager
def _quiet(logging: Any) -> Iterator[None]:
    """Hold back the library's report on the weights, which is checked here instead."""
    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
