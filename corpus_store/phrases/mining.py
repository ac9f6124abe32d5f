"""Mine phrases, and rewrite the corpus so that each is one unit."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np

from ..blocks import Block
from ..counting import pack
from ..errors import InputError
from ..normalize import term_key
from ..vocabulary import Vocabulary, sentence_openers
from ..workers import Workers
from ..writer import StoreWriter
from .cohesion import PhraseSettings, cohesion, self_contained
from .ngrams import Cursor, Grammar, NgramTable

MAX_STORED_COUNT = 10
"""A large corpus stores only the n-grams that are phrases or at least this frequent."""


@dataclass(frozen=True)
class PhrasedCorpus:
    """The corpus with phrases as single tokens. Phrase n has the id `len(vocabulary.forms) + n`."""

    vocabulary: Vocabulary
    texts: list[str]
    """The spelling of each phrase."""
    edges: np.ndarray
    """The ids of each phrase's first and last token: (phrases, 2)."""
    blocks: list[Block]


@dataclass(frozen=True)
class _Matches:
    starts: np.ndarray
    lengths: np.ndarray
    ngrams: np.ndarray
    """Indices into all levels of the table, laid end to end."""

    def where(self, mask: np.ndarray) -> "_Matches":
        return _Matches(self.starts[mask], self.lengths[mask], self.ngrams[mask])

    def covered(self) -> tuple[np.ndarray, np.ndarray]:
        """Return every position that a match covers, and where each match's positions begin among them."""
        offsets = np.cumsum(self.lengths) - self.lengths
        return np.repeat(self.starts - offsets, self.lengths) + np.arange(self.lengths.sum()), offsets


def mine_phrases(
    writer: StoreWriter,
    settings: PhraseSettings | None = None,
    *,
    function_words: Collection[str] = (),
    workers: Workers | None = None,
) -> PhrasedCorpus:
    """Count the store's n-grams, save the counts in it, and return its text cut into words and phrases."""
    settings, workers = settings or PhraseSettings(), workers or Workers()
    blocks = list(writer.store.blocks())
    if not blocks:
        raise InputError(f"The corpus is empty: {writer.store.folder} holds no text.")
    vocabulary = Vocabulary.count(writer.store.forms(), blocks, function_words)
    grammar = Grammar(vocabulary, settings.min_count)
    table = NgramTable.count(blocks, grammar, settings.max_length, settings.min_count, workers)
    scores = cohesion(table, grammar, settings)
    # Of two overlapping phrases the longer wins, and then the tighter.
    priority = np.concatenate([np.where(level > 0, length + level / 2, 0) for length, level in enumerate(scores)])
    matches = list(workers.threaded(lambda block: _match(block, table, grammar, priority), blocks))
    priority *= _varied(blocks, matches, len(priority)) | self_contained(table, grammar)
    matches = [found.where(priority[found.ngrams] > 0) for found in matches]
    # An n-gram that nearly always loses to another is a fragment of it.
    winners = workers.threaded(lambda found: _resolve(found, priority).ngrams, matches)
    wins = sum(np.bincount(ngrams, minlength=len(priority)) for ngrams in winners)
    is_phrase = wins >= np.maximum(settings.min_count, np.concatenate([level.totals for level in table.levels]) // 20)
    ids = len(vocabulary.forms) + np.cumsum(is_phrase) - 1

    def rewrite(index: int) -> None:
        chosen = _resolve(matches[index].where(is_phrase[matches[index].ngrams]), priority)
        blocks[index] = _merge(blocks[index], vocabulary, chosen, ids)

    list(workers.threaded(rewrite, range(len(blocks))))
    texts, edges = _save(writer, table, grammar, is_phrase, settings.min_count)
    return PhrasedCorpus(vocabulary, texts, edges, blocks)


def _match(block: Block, table: NgramTable, grammar: Grammar, priority: np.ndarray) -> _Matches:
    """Find every phrase candidate, reading a sentence's first word both as written and in lower case."""
    vocabulary, words = grammar.vocabulary, block.forms
    openers = sentence_openers(words, vocabulary.shapes)
    openers = openers[openers < len(words) - 1]
    starts = grammar.starts(words)
    first_words = np.concatenate([words[starts], vocabulary.lowered[words[openers]]])
    cursor = Cursor(block.tokens, np.concatenate([starts, openers], dtype=np.int32), first_words)
    offsets = np.cumsum([len(level.keys) for level in table.levels])
    parts = [(np.zeros(0, np.int32),) * 3]
    for length, found in table.walk(cursor):
        ngrams = found.index + np.int32(offsets[length - 2])
        keep = priority[ngrams] > 0
        parts.append((found.starts[keep], np.full(keep.sum(), length, np.int32), ngrams[keep]))
    return _Matches(*map(np.concatenate, zip(*parts, strict=True)))


def _varied(blocks: list[Block], matches: list[_Matches], size: int) -> np.ndarray:
    """Whether each n-gram has been seen between different neighbours, as no piece of a template is."""
    low, high = np.full(size, np.iinfo(np.int64).max), np.zeros(size, np.int64)
    for block, found in zip(blocks, matches, strict=True):
        neighbours = pack(block.tokens[found.starts - 1], block.tokens[found.starts + found.lengths])
        np.minimum.at(low, found.ngrams, neighbours)
        np.maximum.at(high, found.ngrams, neighbours)
    return np.asarray(low < high)


def _resolve(matches: _Matches, priority: np.ndarray) -> _Matches:
    """Choose matches that do not overlap, best first."""
    rank = np.empty(len(matches.starts), np.int32)
    rank[np.argsort(priority[matches.ngrams], kind="stable")] = np.arange(len(rank))
    open_, chosen = np.arange(len(rank)), np.zeros(len(rank), bool)
    for _ in range(4):  # Only a word repeated over and over needs more rounds.
        if not len(open_):
            break
        contenders = matches.where(open_)
        positions, offsets = contenders.covered()
        best = np.zeros(positions.max() + 1, np.int32)
        np.maximum.at(best, positions, np.repeat(rank[open_], contenders.lengths))
        wins = np.maximum.reduceat(best[positions], offsets) == rank[open_]
        chosen[open_[wins]] = True
        taken = np.zeros(len(best), bool)
        taken[positions[np.repeat(wins, contenders.lengths)]] = True
        open_ = open_[~np.logical_or.reduceat(taken[positions], offsets)]
    return matches.where(chosen)


def _merge(block: Block, vocabulary: Vocabulary, phrases: _Matches, ids: np.ndarray) -> Block:
    words = vocabulary.truecase(block)
    words[phrases.starts] = ids[phrases.ngrams]
    keep = np.ones(len(words), bool)
    keep[phrases.covered()[0]] = False
    keep[phrases.starts] = True
    return Block((words.view(np.uint32) * 2 + (block.tokens & 1))[keep], block.sentences, block.documents)


def _save(
    writer: StoreWriter, table: NgramTable, grammar: Grammar, is_phrase: np.ndarray, min_count: int
) -> tuple[list[str], np.ndarray]:
    """Store the n-grams that end in a word, and return the spellings and edge tokens of the phrases."""
    vocabulary = grammar.vocabulary
    spelt = [piece for form in vocabulary.forms for piece in (f" {form}", form)]
    can_end = grammar.word & ~vocabulary.function
    min_stored = max(min_count, min(MAX_STORED_COUNT, vocabulary.written_counts.sum() // 200_000))
    texts: list[str] = []
    edges = []

    def rows() -> Iterator[tuple[str, str, int, int, bool]]:
        flags = np.split(is_phrase, np.cumsum([len(level.keys) for level in table.levels]))
        for length, (level, phrase) in enumerate(zip(table.levels, flags, strict=False), 1):
            ngrams = table.ngrams(length)
            edges.append(ngrams[phrase][:, [0, -1]] >> 1)
            keep = phrase | can_end[ngrams[:, -1] >> 1] & (level.totals >= min_stored)
            for tokens, count, mined in zip(*(a[keep].tolist() for a in (ngrams, level.totals, phrase)), strict=True):
                text = "".join([spelt[token] for token in tokens])[1:]
                if mined:
                    texts.append(text)
                yield term_key(text), text, length, count, mined

    writer.save_counts(rows(), np.flatnonzero(vocabulary.written_counts == 0).tolist())
    return texts, np.concatenate(edges)
