import pytest

from corpus_store.tokenizers import TokenizerSpec

WITH_EXTRAS = [pytest.param(lang, marks=pytest.mark.integration) for lang in ("zh", "ja", "th", "ko", "km")]


@pytest.fixture(scope="session", params=["en", *WITH_EXTRAS])
def spec(request):
    """Each built-in tokenizer in turn."""
    return TokenizerSpec.for_language(request.param)


@pytest.fixture(scope="session")
def cut():
    def cut(text, lang="en", **settings):
        tokenizer = TokenizerSpec.for_language(lang, **settings).load()
        return [text[start:end] for start, end in tokenizer.spans(text)]

    return cut
