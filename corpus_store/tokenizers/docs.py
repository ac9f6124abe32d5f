"""The one way from token spans to a spaCy Doc. Importing this module imports spaCy."""

import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Self

from spacy.tokens import Doc
from spacy.vocab import Vocab

from .spec import TokenizerSpec


def build_doc(vocab: Vocab, text: str, sentences: Sequence[Sequence[tuple[int, int]]]) -> Doc:
    """Make a Doc of `text` from the token spans of each of its sentences.

    As in spaCy's own tokenizer, one space after a token is that token's, and whatever else lies
    between two spans becomes a token.
    """
    spans = [(*span, index == 0) for sentence in sentences for index, span in enumerate(sentence)]
    words: list[str] = []
    spaces: list[bool] = []
    starts: list[bool | int | None] = []
    position = 0
    for start, end, opens_sentence in [*spans, (len(text), len(text), False)]:
        if position < start:
            words.append(text[position:start])
            spaces.append(False)
            starts.append(position == 0)
        if start < end:
            words.append(text[start:end])
            spaces.append(text.startswith(" ", end))
            starts.append(start == 0 or (opens_sentence and position > 0))
            position = end + spaces[-1]
    return Doc(vocab, words=words, spaces=spaces, sent_starts=starts)


class DocTokenizer:
    """A spaCy tokenizer that cuts tokens and sentences as a build with `spec` does.

    A `user_dictionary` is read at first use and saved with the tokenizer. So a saved pipeline, which
    spaCy first makes from its config, loads after the file is gone.
    """

    def __init__(self, vocab: Vocab, spec: TokenizerSpec, user_dictionary: str | list[str] | None = None) -> None:
        self.vocab = vocab
        self._spec = spec
        self._unread = user_dictionary

    @property
    def spec(self) -> TokenizerSpec:
        if self._unread:
            self._spec = self._spec.updated(user_dictionary=self._unread)
            self._unread = None
        return self._spec

    def __call__(self, text: str) -> Doc:
        return build_doc(self.vocab, text, self.spec.load().sentence_tokens(text))

    def pipe(self, texts: Iterable[str], batch_size: int = 1000) -> Iterator[Doc]:
        return map(self, texts)

    def to_bytes(self, **kwargs: Any) -> bytes:
        return json.dumps(self.spec.to_dict()).encode()

    def from_bytes(self, data: bytes, **kwargs: Any) -> Self:
        self._spec, self._unread = TokenizerSpec.from_dict(json.loads(data)), None
        return self

    def to_disk(self, path: str | Path, **kwargs: Any) -> None:
        Path(path).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, **kwargs: Any) -> Self:
        return self.from_bytes(Path(path).read_bytes())
