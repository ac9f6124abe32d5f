"""A loaded tokenizer."""

from threading import Lock

from .chunks import cut_chunks
from .lines import logical_lines
from .segmenter import PlugInSegmenter, Segmenter, WordSegmenter


class Tokenizer:
    """Finds tokens and sentences. Get one from `TokenizerSpec.load`; threads may share it."""

    def __init__(self, lang: str, segmenter: Segmenter) -> None:
        self.lang = lang
        self._segmenter = segmenter if isinstance(segmenter, WordSegmenter) else PlugInSegmenter(segmenter)
        self._lock = Lock()

    def lines(self, text: str) -> list[str]:
        """Return the lines of `text`, ready to be split into chunks at whitespace."""
        return self._segmenter.mark_cuts(logical_lines(text))

    def cut(self, chunks: list[str]) -> tuple[list[str], list[int]]:
        """Cut whitespace-free chunks into pieces that add up to them. Also return how many each gave."""
        pieces: list[str] = []
        sizes = []
        with self._lock:
            for words in cut_chunks(chunks, self._segmenter):
                pieces += words
                sizes.append(len(words))
        return pieces, sizes

    def spans(self, text: str) -> list[tuple[int, int]]:
        """Return the (start, end) of each token that `tokenize_texts` finds in `text`."""
        return [span for sentence in self.sentence_tokens(text) for span in sentence]

    def sentences(self, text: str) -> list[tuple[int, int]]:
        """Return the (start, end) of each sentence that `tokenize_texts` finds in `text`."""
        return [(sentence[0][0], sentence[-1][1]) for sentence in self.sentence_tokens(text)]

    def sentence_tokens(self, text: str) -> list[list[tuple[int, int]]]:
        """Return the token spans of `text`, in a list for each sentence."""
        from ..tokenize import locate_tokens

        return locate_tokens(text, self)
