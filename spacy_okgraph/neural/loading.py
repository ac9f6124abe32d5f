"""Load a Hugging Face model without running anyone's code: safetensors weights, and no remote modules."""

from functools import lru_cache
from typing import Any

from corpus_store.errors import InputError, MissingExtraError


@lru_cache(maxsize=2)
def load_pretrained(name: str, auto_class: str, feature: str) -> tuple[Any, Any]:
    """Return the tokenizer and network of a model's name or folder, as the `auto_class` of `transformers`."""
    try:
        import torch  # noqa: F401  `transformers` imports without it, and fails later.
        import transformers
    except ImportError as error:
        raise MissingExtraError(feature, "neural") from error
    try:
        network = getattr(transformers, auto_class).from_pretrained(
            name, use_safetensors=True, trust_remote_code=False
        )
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    except (OSError, ValueError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise InputError(f"Cannot load the model {name!r}: {cause}") from error
    return tokenizer, network.eval()
