"""Vectors for texts from a pretrained sentence encoder."""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ..model.space import unit
from .loading import load_pretrained

BATCH_SIZE = 128
MAX_TOKENS = 128
"""Longer texts are cut off."""


class SentenceEncoder:
    """The mean of a transformer's token vectors. `model` is a name on the Hugging Face hub, or a folder."""

    def __init__(self, model: str | os.PathLike[str]) -> None:
        self.name = str(Path(model).resolve()) if Path(model).is_dir() else os.fspath(model)
        """What a fitted model saves in order to find this encoder again."""
        self._tokenizer, self._network = load_pretrained(self.name, "AutoModel", "A sentence encoder")

    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        """Return a unit vector for each text: (texts, dimensions)."""
        import torch

        vectors = np.zeros((len(texts), self._network.config.hidden_size), np.float32)
        by_length = np.argsort([len(text) for text in texts], kind="stable")  # Spares padding.
        for start in range(0, len(texts), BATCH_SIZE):
            rows = by_length[start : start + BATCH_SIZE]
            batch = self._tokenizer(
                [texts[row] for row in rows],
                padding=True,
                truncation=True,
                max_length=MAX_TOKENS,
                return_tensors="pt",
            )
            with torch.inference_mode():
                tokens = self._network(**batch).last_hidden_state
            vectors[rows] = (tokens * batch["attention_mask"][..., None]).sum(dim=1).float().numpy()
        return unit(vectors)
