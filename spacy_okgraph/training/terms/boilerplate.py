"""Lines that many documents repeat, such as menus, footers and disclaimers, count once."""

from collections.abc import Sequence

import numpy as np

from corpus_store.blocks import BOUNDARY, Block
from corpus_store.counting import Counts, find, run_starts

from ...model.patterns import mix

MIN_DOCUMENTS = 10
FORMULAIC = 0.2
"""If this share of all lines repeat, as the records of a log do, a line must also keep its place to be boilerplate."""


def without_boilerplate(blocks: Sequence[Block]) -> list[Block]:
    """Drop all but the first copy of every line that `MIN_DOCUMENTS` documents have."""
    documents = np.concatenate([block.documents for block in blocks])
    opens = np.concatenate([block.opens_line for block in blocks])
    opens[run_starts(documents)] = True
    lines = np.add.reduceat(np.concatenate([_sentence_hashes(block) for block in blocks]), np.flatnonzero(opens))
    kept = ~_boilerplate(lines, documents[opens])[np.cumsum(opens) - 1]
    parts = np.split(kept, np.cumsum([len(block.sentences) for block in blocks])[:-1])
    return [_keep(block, some) for block, some in zip(blocks, parts, strict=True) if some.any()]


def _sentence_hashes(block: Block) -> np.ndarray:
    """Sum a hash of each pair of neighbouring tokens, which tells one order of them from another."""
    tokens = block.tokens.astype(np.int64)
    return np.add.reduceat(mix(tokens[:-1] << 31, tokens[1:]), np.flatnonzero(tokens[:-1] == BOUNDARY))


def _boilerplate(lines: np.ndarray, documents: np.ndarray) -> np.ndarray:
    repeated = _repeated(lines, documents)
    if repeated.mean() < FORMULAIC:
        return repeated
    distinct, numbers = np.unique(lines, return_inverse=True)
    same_document = documents[1:] == documents[:-1]
    keeps_place = np.zeros(len(distinct), bool)
    for neighbours in (np.append(0, lines[:-1] * same_document), np.append(lines[1:] * same_document, 0)):
        places = mix(mix(lines, 0), neighbours)
        keeps_place[numbers[2 * Counts.of(places)[places] > np.bincount(numbers)[numbers]]] = True
    return np.asarray(repeated & keeps_place[numbers])


def _repeated(hashes: np.ndarray, documents: np.ndarray) -> np.ndarray:
    """Mark all but the first use of each hash that many documents have."""
    suspects = np.flatnonzero(find(Counts.of(hashes).at_least(MIN_DOCUMENTS).keys, hashes) >= 0)
    hashes, repeated = hashes[suspects], np.zeros(len(documents), bool)
    spread = Counts.of(hashes[np.unique(hashes + documents[suspects], return_index=True)[1]])
    repeated[suspects] = spread[hashes] >= MIN_DOCUMENTS
    repeated[suspects[np.unique(hashes, return_index=True)[1]]] = False
    return repeated


def _keep(block: Block, sentences: np.ndarray) -> Block:
    if sentences.all():
        return block
    sizes = np.diff(np.flatnonzero(block.tokens == BOUNDARY))
    tokens = block.tokens[np.append(np.repeat(sentences, sizes), True)]
    return Block(tokens, block.sentences[sentences], block.documents[sentences], block.opens_line[sentences])
