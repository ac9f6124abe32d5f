"""Within a document, an abbreviation or a surname follows its full name."""

import re

import numpy as np

from corpus_store.abbreviations import find_definitions
from corpus_store.counting import find, pack

from ...text.passage import Passage
from ...text.words import SPACE_ID
from .marks import Marks
from .tokens import Tokens, total
from .vocabulary import UNKNOWN, Vocabulary

MAX_NAME_WORDS = 4


def with_short_names(
    marks: Marks, passage: Passage, tokens: Tokens, vocabulary: Vocabulary, chances: np.ndarray
) -> Marks:
    """Add the short names of some marks, in place of whatever else those words were taken for.

    `marks` are in the order of the text, and do not overlap. Given members stay as they are, and so do the words that
    `chances` bars from a set.
    """
    short = Marks.join([_abbreviations(marks, passage), _parts_of_names(marks, tokens, vocabulary)])
    short = short.take((short.first < short.last) | (chances[tokens.rows[short.first], short.sets] >= 0))
    places, short_places = pack(marks.first, marks.last), pack(short.first, short.last)
    short = short.take(~np.isin(short_places, places[marks.is_given]))
    return Marks.join([marks.take(marks.is_given | ~np.isin(places, short_places)), short.take(short.scores > 0)])


def _abbreviations(marks: Marks, passage: Passage) -> Marks:
    """Score each use of a short form as its long form is scored. That is 0 if it is no member."""
    words = np.flatnonzero(passage.ids > SPACE_ID)
    starts, ends = (pack(passage.docs[words], chars) for chars in (passage.starts[words], passage.ends(words)))
    cells = []
    for doc, text in enumerate(passage.texts):
        if defined := {each.short: each.long_span for each in reversed(find_definitions(text))}:
            forms = "|".join(map(re.escape, sorted(defined, key=len, reverse=True)))
            cells += [(doc, *use.span(), *defined[use[0]]) for use in re.finditer(forms, text)]
    docs, start, end, long_start, long_end = np.array(cells, np.int64).reshape(-1, 5).T
    first, last = find(starts, pack(docs, start)), find(ends, pack(docs, end))
    is_whole = (first >= 0) & (last >= 0)
    long_first, long_last = (
        words[(starts.searchsorted(pack(docs, chars), "right") - 1)[is_whole]] for chars in (long_start, long_end - 1)
    )
    # The long form's mark is the last that begins in it or before it, if that reaches its end or covers half of it.
    padded = Marks.join([Marks(*(np.zeros(1, column.dtype) for column in marks)), marks])
    full = padded.take(padded.first.searchsorted(long_last, "right") - 1)
    covered = np.minimum(full.last, long_last) - np.maximum(full.first, long_first) + 1
    scores = full.scores * ((full.last >= long_last) | (2 * covered > long_last - long_first + 1))
    return Marks(words[first[is_whole]], words[last[is_whole]], full.sets, scores, scores, np.zeros(len(scores), bool))


def _parts_of_names(marks: Marks, tokens: Tokens, vocabulary: Vocabulary) -> Marks:
    """Find the last word of a marked name where it stands alone, and the first if the corpus does not know it."""
    sizes = marks.last - marks.first + 1
    is_name = (total(tokens.is_name, marks.first, marks.last) == sizes) & (sizes > 1) & (sizes <= MAX_NAME_WORDS)
    names = marks.take(is_name & ~vocabulary.is_common[tokens.rows[marks.first]])  # "South Africa" is not "Africa".
    names = names.take(np.argsort(-names.scores, kind="stable"))
    unusual = np.flatnonzero(tokens.rows[names.first] == UNKNOWN)
    owners = np.append(np.arange(len(names.first)), unusual)
    keys, best = np.unique(tokens.in_document[np.append(names.last, names.first[unusual])], return_index=True)
    alone = 1 + np.flatnonzero(tokens.is_name[1:-1] & ~tokens.is_name[:-2] & ~tokens.is_name[2:])
    found = find(keys, tokens.in_document[alone])
    full, alone = names.take(owners[best[found[found >= 0]]]), alone[found >= 0]
    short = Marks(alone, alone, full.sets, full.scores, full.scores, np.zeros(len(alone), bool))
    # A doubtful full name does not overrule what the word is by itself.
    own = np.append(marks.scores, 0)[find(pack(marks.first, marks.last), pack(alone, alone))]
    return short.take(2 * short.scores > own)
