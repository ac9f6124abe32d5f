"""Words for a gap in a text, from a pretrained masked language model."""

from collections.abc import Sequence

import numpy as np

from corpus_store.errors import InputError

from ..model.space import top_indices
from .loading import load_pretrained


class MaskFiller:
    """`model` is a name on the Hugging Face hub, or a folder."""

    def __init__(self, model: str) -> None:
        self._tokenizer, self._network = load_pretrained(model, "AutoModelForMaskedLM", "fill_mask")
        self.mask: str = self._tokenizer.mask_token
        """What stands for the gap."""

    def __call__(self, texts: Sequence[str], count: int) -> tuple[list[str], np.ndarray]:
        """Return the `count` words that best fit the gaps of all `texts`, with mean log-probabilities."""
        import torch

        batch = self._tokenizer(list(texts), padding=True, truncation=True, return_tensors="pt")
        gaps = batch["input_ids"] == self._tokenizer.mask_token_id
        if not gaps.any():
            raise InputError("The seeds are too long for the language model.")
        with torch.inference_mode():
            logs = self._network(**batch).logits[gaps].float().log_softmax(dim=-1).mean(dim=0).numpy()
        best = top_indices(logs, count)
        words = self._tokenizer.batch_decode(best[:, None].tolist(), skip_special_tokens=True)
        return [word.strip() for word in words], logs[best]
