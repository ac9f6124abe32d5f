"""Dense vectors from gensim's Word2Vec."""

from pathlib import Path

import numpy as np

from corpus_store.blocks import BOUNDARY

from ..model.concordance import Concordance
from ..model.storage import scratch_folder
from ..settings import Word2VecSettings
from .indexing import stretches

_LETTERS = np.arange(33, 127, dtype=np.uint8)
MIN_TOKENS_READ = 1_000_000
MAX_EPOCHS = 10
MAX_TERMS = 50_000
"""Rarer terms get zeros: one pass teaches little about them, and they take most of its time."""


def train_word2vec(
    concordance: Concordance, counts: np.ndarray, settings: Word2VecSettings, workers: int, kb: Path
) -> np.ndarray:
    """Return a vector for each of the terms that `counts` covers: (terms, vector_size).

    gensim reads a file in which each term is a code of three letters, which is quick to write and to parse.
    """
    from gensim.models import Word2Vec

    size, counts = len(counts), counts[:MAX_TERMS]
    ids = np.arange(len(counts))
    codes = np.full((len(counts), 4), ord(" "), np.uint8)
    codes[:, :3] = _LETTERS[np.column_stack(np.unravel_index(ids, (len(_LETTERS),) * 3))]
    codes[BOUNDARY] = list(b"   \n")
    names = codes.tobytes().decode().split()
    total = int(counts[1:].sum())
    options = vars(settings) | {"epochs": settings.epochs or min(MAX_EPOCHS, 1 + MIN_TOKENS_READ // total)}
    model = Word2Vec(min_count=1, workers=workers, sorted_vocab=0, **options)
    model.build_vocab_from_freq(dict(zip(names, counts[1:].tolist(), strict=True)))
    with scratch_folder(kb) as folder:
        path = folder / "terms.txt"
        with path.open("wb") as file:
            for start, end in stretches(concordance):
                terms = concordance.sequence[start:end]
                file.write(codes.view(np.uint32)[terms[terms < len(counts)], 0].tobytes())
        model.train(corpus_file=str(path), total_words=total, epochs=model.epochs)
    return np.pad(model.wv.vectors[[model.wv.key_to_index[name] for name in names]], ((1, size - len(counts)), (0, 0)))
