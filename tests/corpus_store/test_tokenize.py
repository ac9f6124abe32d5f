import base64
import random
import unicodedata

import numpy as np
import pytest

from corpus_store.tokenize import tokenize_texts
from corpus_store.tokenizers import Tokenizer, TokenizerSpec
from corpus_store.tokenizers.chunks import WINDOW_CHARS


def tokenize(*texts):
    return tokenize_texts(texts, TokenizerSpec.for_language("en").load())


def words(result):
    return [result.forms[token // 2] for token in result.tokens]


def test_arrays_describe_every_text():
    result = tokenize("", " Rome, Italy.  Rome", " \n", "Oslo")
    assert result.forms == ["Rome", ",", "Italy", ".", "Oslo"]
    assert result.tokens.tolist() == [0, 3, 4, 7, 0, 8]
    assert result.sentence_ends.tolist() == [4, 5, 6]
    assert result.sentence_texts.tolist() == [1, 1, 3]
    assert result.sentence_chars.tolist() == [[1, 13], [15, 19], [0, 4]]
    assert (result.tokens.dtype, result.sentence_texts.dtype) == (np.uint32, np.int32)
    assert result.long_tokens == 0


@pytest.mark.parametrize("texts", [(), ("",), (" \0\n",), ("!" * 500,)])
def test_texts_without_tokens_have_no_sentences(texts):
    result = tokenize(*texts)
    assert (result.forms, len(result.tokens), result.sentence_chars.shape) == ([], 0, (0, 2))


def test_first_token_of_a_sentence_is_not_glued():
    assert (tokenize("a。b").tokens % 2).tolist() == [0, 1, 0]


@pytest.mark.parametrize("blank", ["\u00a0", "\0", "\x07", "\t", "\u3000", "\u200b", "\ufeff", "\ud800"])
def test_any_blank_parts_tokens(blank):
    result = tokenize(f"{blank}New{blank}York")
    assert words(result) == ["New", "York"]
    assert result.sentence_chars.tolist() == [[1, 9]]


def test_composed_and_decomposed_spellings_share_a_form():
    result = tokenize("café. " + unicodedata.normalize("NFD", "Café, café."))
    assert result.forms == ["café", ".", "Café", ","]
    assert result.sentence_chars.tolist() == [[0, 5], [6, 19]]


@pytest.mark.parametrize(
    "junk",
    ["!" * 100_000, "=-" * 500, "я" * 5000, base64.b64encode(random.Random(0).randbytes(9000)).decode()],
    ids=["marks", "rule", "letters", "base64"],
)
def test_absurd_token_is_counted_and_its_neighbours_kept(junk):
    result = tokenize(f"before {junk} after")
    assert (words(result), result.long_tokens) == (["before", "after"], 1)


def test_words_that_touch_an_absurd_token_are_kept_apart():
    result = tokenize("Preface" + "." * 300 + "7")
    assert words(result) == ["Preface", "7"]
    assert not (result.tokens % 2).any()


def test_long_list_without_spaces_is_kept():
    result = tokenize("red,green," * 500)
    assert words(result) == ["red", ",", "green", ","] * 500


def test_segmenter_sees_each_chunk_once_and_never_a_long_one():
    seen = []
    tokenizer = Tokenizer("xx", lambda text: seen.append(text) or [(0, 1)])
    tokenize_texts(["ab ab", "ab", "a:" * 50_000], tokenizer)
    assert seen.count("ab") == 1
    assert max(map(len, seen)) == WINDOW_CHARS
