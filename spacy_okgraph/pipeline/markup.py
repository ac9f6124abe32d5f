"""A tag that was left in plain text is no part of a word, though spaCy makes "Spain</b" one token."""

from collections.abc import Sequence
from typing import Any

from spacy.tokens import Doc

from ..extraction.classes.tagger import Match


def split_off_tags(doc: Doc, matches: Sequence[Match], spans: Sequence[Any]) -> bool:
    """Cut the tokens in which a tag follows a match, unless other annotations rely on them. Tell whether any were."""
    cuts = {
        span.end - 1: end - span[-1].idx
        for (_, end, _, _), span in zip(matches, spans, strict=True)
        if span.end_char > end and span[-1].text[end - span[-1].idx] == "<"
    }
    if not cuts or doc.spans or any(map(doc.has_annotation, ("TAG", "DEP", "ENT_IOB"))):
        return False
    with doc.retokenize() as retokenizer:
        for index, cut in cuts.items():
            token = doc[index]
            retokenizer.split(token, [token.text[:cut], token.text[cut:]], heads=[(token, 0), (token, 1)])
    return True
