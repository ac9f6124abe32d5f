"""The segmenters as spaCy tokenizers, which spaCy finds through entry points.

spaCy may import this module whenever it makes a pipeline, so the real work is imported only on use.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from spacy.language import Language

    from .tokenizers.docs import DocTokenizer

TokenizerMaker = Callable[[Any], Any]


def create_rjieba(user_dictionary: str | list[str] | None = None) -> TokenizerMaker:
    """`okgraph.rjieba.v1`: Chinese."""
    return _maker("rjieba", "zh", user_dictionary)


def create_sudachi(mode: str = "C", user_dictionary: str | list[str] | None = None) -> TokenizerMaker:
    """`okgraph.sudachi.v1`: Japanese."""
    return _maker("sudachi", "ja", user_dictionary, mode=mode)


def create_pythainlp(user_dictionary: str | list[str] | None = None) -> TokenizerMaker:
    """`okgraph.pythainlp.v1`: Thai."""
    return _maker("pythainlp", "th", user_dictionary)


def create_kiwi(user_dictionary: str | list[str] | None = None) -> TokenizerMaker:
    """`okgraph.kiwi.v1`: Korean."""
    return _maker("kiwi", "ko", user_dictionary)


def create_icu(lang: str | None = None) -> TokenizerMaker:
    """`okgraph.icu.v1`: any language, by default the pipeline's."""
    return _maker("icu", lang)


def create_tokenizer(
    lang: str | None = None, name: str | None = None, settings: dict[str, Any] | None = None
) -> TokenizerMaker:
    """`okgraph.Tokenizer.v1`: any registered segmenter, by default the one that a build would choose."""
    return _maker(name, lang, **(settings or {}))


def _maker(
    name: str | None, lang: str | None, user_dictionary: str | list[str] | None = None, **settings: Any
) -> TokenizerMaker:
    def make(nlp: "Language") -> "DocTokenizer":
        from .tokenizers import TokenizerSpec
        from .tokenizers.docs import DocTokenizer

        spec = TokenizerSpec.for_language(lang or nlp.lang or "xx", name, **settings)
        return DocTokenizer(nlp.vocab, spec, user_dictionary)

    return make
