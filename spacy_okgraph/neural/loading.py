"""Load a Hugging Face model without running anyone's code: safetensors weights, and no remote modules."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from corpus_store.errors import InputError, MissingExtraError

_INDEX = ".safetensors.index.json"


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
            config = transformers.AutoConfig.from_pretrained(name, trust_remote_code=False)
            network, report = getattr(transformers, auto_class).from_pretrained(
                _fetch_safetensors(name, config),
                config=config,
                use_safetensors=True,
                trust_remote_code=False,
                local_files_only=True,
                output_loading_info=True,
            )
            tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    except (OSError, ValueError, SafetensorError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise InputError(f"Cannot load the model {name!r}: {cause}") from error
    # Absent weights would be drawn at random. The pooler's are never used.
    if absent := sorted(key for key in report["missing_keys"] if "pooler" not in key):
        raise InputError(f"{feature} cannot use the model {name!r}, which has no weights for {absent[0]}.")
    return tokenizer, network.eval()


def _fetch_safetensors(name: str, config: Any) -> Path:
    """Return the folder that holds a model's weights, which are downloaded if need be.

    Given the name of a model that has no safetensors, `transformers` would ask a service to convert it, and load
    the result from a pull request. Given a folder, it asks nobody.
    """
    from transformers.utils import SAFE_WEIGHTS_INDEX_NAME, SAFE_WEIGHTS_NAME, cached_file

    def fetch(file: str) -> str | None:
        return cached_file(name, file, _raise_exceptions_for_missing_entries=False)

    if declared := getattr(config, "transformers_weights", None):
        found = fetch(declared) if declared.endswith((".safetensors", _INDEX)) else None
    else:
        found = fetch(SAFE_WEIGHTS_NAME) or fetch(SAFE_WEIGHTS_INDEX_NAME)
    shards = _shards(found) if found and found.endswith(_INDEX) else set()
    if not found or not all(shard.endswith(".safetensors") and fetch(shard) for shard in shards):
        raise ValueError("its weights are not all in safetensors files. Pickled ones could run code.")
    return Path(found).parents[(declared or "").count("/")]


def _shards(index: str) -> set[str]:
    return set(json.loads(Path(index).read_bytes())["weight_map"].values())


@contextmanager
def _quiet(logging: Any) -> Iterator[None]:
    """Hold back the library's report on the weights, which is checked here instead."""
    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
