"""Dense vectors from gensim's Word2Vec."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from corpus_store.blocks import BOUNDARY

from ..model.concordance import Concordance
from ..model.storage import scratch_folder
from ..settings import Word2VecSettings
from .indexing import stretches

_LETTERS = np.arange(33, 127, dtype=np.uint8)
_ON_WINDOWS, _WINDOWS_MAX_PATH = os.name == "nt", 260
MIN_TOKENS_READ = 1_000_000
MAX_EPOCHS = 10
MAX_TERMS = 50_000
"""Rarer terms get zeros: one pass teaches little about them, and they take most of its time."""
AMPLE_MENTIONS = 150
"""A term with n times this many mentions keeps one in √n. gensim thins too, but only after the costly parsing."""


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
    epochs = settings.epochs or min(MAX_EPOCHS, 1 + MIN_TOKENS_READ // int(counts[1:].sum()))
    shares = np.sqrt(AMPLE_MENTIONS / counts.clip(min=AMPLE_MENTIONS))
    shares[BOUNDARY] = 1
    kept = np.ceil(counts * shares)[1:].astype(int)
    model = Word2Vec(min_count=1, workers=workers, sorted_vocab=0, **vars(settings) | {"epochs": epochs})
    model.build_vocab_from_freq(dict(zip(names, kept.tolist(), strict=True)))
    with scratch_folder(kb) as folder:
        path = folder / "terms.txt"
        with path.open("wb") as file:
            for terms in _thinned(concordance, shares, settings.seed):
                file.write(codes.view(np.uint32)[terms, 0].tobytes())
        _train_on_file(model, path, total_words=int(kept.sum()), epochs=epochs)
    return np.pad(model.wv.vectors[[model.wv.key_to_index[name] for name in names]], ((1, size - len(counts)), (0, 0)))


def _train_on_file(model: Any, path: Path, **options: int) -> None:
    """gensim's fast reader opens a path as bytes, and waits for ever if they name no file.

    On Windows they name it only if it is ASCII and short. Python reads any other file there, which is slower.
    """
    from gensim.models.word2vec import LineSentence

    name = os.fsencode(path.absolute())
    if _ON_WINDOWS and not (name.isascii() and len(name) < _WINDOWS_MAX_PATH):
        with path.open("rb") as file:
            model.train(LineSentence(file), **options)
    else:
        model.train(corpus_file=name, **options)


def _thinned(concordance: Concordance, shares: np.ndarray, seed: int) -> Iterator[np.ndarray]:
    """Yield the corpus in stretches, with a random share of each term's mentions, and none of any other term."""
    random, shares = np.random.default_rng(seed), np.append(shares, 0).astype(np.float32)
    for start, end in stretches(concordance):
        terms = concordance.sequence[start:end]
        yield terms[random.random(len(terms), np.float32) < shares.take(terms, mode="clip")]
