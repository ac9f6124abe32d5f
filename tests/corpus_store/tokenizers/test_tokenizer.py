"""What holds for every tokenizer and any text."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from unicodedata import normalize

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from spacy.vocab import Vocab

from corpus_store.tokenize import tokenize_texts
from corpus_store.tokenizers import Tokenizer
from corpus_store.tokenizers.characters import BLANK, form_of, kinds_of
from corpus_store.tokenizers.docs import DocTokenizer
from corpus_store.tokenizers.lines import logical_lines
from corpus_store.tokenizers.segmenter import WordSegmenter

PIECES = [
    *' \n\r\t\0\u00a0\u200b\u200d.!?。"”(…😀㍿ﷺ\u0301\u0323\u3099ำั่・ー་\u095b\u212b',
    *[
        "don't",
        "U.S.",
        " É.",
        " The",
        "Zürich",
        "3.5",
        "北京大学",
        "がっこう",
        "ｶﾞｽ",
        "กำแพงเพชร",
        "พ.ศ.",
        "서울은",
        "했다",
        "ភាសា",
    ],
]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=20).map("".join)
quickly = settings(derandomize=True, deadline=None, max_examples=100)


@quickly
@given(text=texts)
@example(text=" 서울은  크다.\r\n\t😀 부산 ")
@example(text="㍿" * 8000 + "あ。" * 20_000)
@example(text="a " + "!" * 300 + " b")
def test_doc_holds_the_text_at_exact_offsets(spec, text):
    doc = DocTokenizer(Vocab(), spec)(text)
    assert doc.text == text
    assert set(spec.load().spans(text)) <= {(token.idx, token.idx + len(token)) for token in doc}


@quickly
@given(text=texts)
def test_spans_cover_all_but_blanks_and_agree_with_the_arrays(spec, text):
    tokenizer = spec.load()
    spans, result = tokenizer.spans(text), tokenize_texts([text], tokenizer)
    covered = [offset for start, end in spans for offset in range(start, end)]
    assert covered == np.flatnonzero(kinds_of(text) & BLANK == 0).tolist()
    assert [form_of(text[start:end]) for start, end in spans] == [result.forms[token // 2] for token in result.tokens]
    assert tokenizer.sentences(text) == [tuple(chars) for chars in result.sentence_chars.tolist()]
    assert all(start < end for start, end in pairwise([0, *result.sentence_ends]))


@quickly
@given(text=texts)
def test_decomposed_text_gives_the_same_tokens(spec, text):
    composed, decomposed = (tokenize_texts([normalize(form, text)], spec.load()) for form in ("NFC", "NFD"))
    assert composed.forms == decomposed.forms
    assert composed.tokens.tolist() == decomposed.tokens.tolist()


@quickly
@given(text=texts, words=st.lists(texts, max_size=4))
def test_segmenter_whose_words_do_not_add_up_shifts_no_offset(text, words):
    class Faulty(WordSegmenter):
        def words(self, chunks):
            return [[chunk[:2], *words, "", chunk[1:]] for chunk in chunks]

    tokenizer = Tokenizer("xx", Faulty())
    spans, result = tokenizer.spans(text), tokenize_texts([text], tokenizer)
    assert [form_of(text[start:end]) for start, end in spans] == [result.forms[token // 2] for token in result.tokens]


@pytest.mark.integration
@pytest.mark.parametrize("repeats", [6, 11, 25])
def test_long_run_of_thai_is_cut_as_its_clauses_are(cut, repeats):
    clause = "ฉันชอบกินข้าวกับเพื่อนที่บ้านในตอนเย็น"
    assert cut(clause * repeats, "th") == cut(clause, "th") * repeats


def test_arrays_and_strings_agree_on_what_is_blank():
    text = "".join(map(chr, range(sys.maxunicode + 1)))
    ink = np.flatnonzero(kinds_of(text) & BLANK == 0)
    assert "".join(map(chr, ink.tolist())) == "".join("".join(logical_lines(text)).split())


def test_threads_share_a_tokenizer(spec):
    lines = [f"東京大学で{n}番目の本を毎日読んでいる。서울은 크다, กินข้าวที่บ้าน ({n})." * 20 for n in range(40)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda line: spec.load().spans(line), lines)) == list(map(spec.load().spans, lines))


STREAM = """
import random, re, sys
from corpus_store.tokenize import tokenize_texts
from corpus_store.tokenizers import TokenizerSpec

lang, letters = sys.argv[1:]
tokenizer, choose = TokenizerSpec.for_language(lang).load(), random.Random(0).choices
for shards in (10, 100):
    for _ in range(shards):
        tokenize_texts(["".join(choose(letters, k=8)) + "," for _ in range(2000)], tokenizer)
    print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


@pytest.mark.integration
@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory from /proc")
@pytest.mark.parametrize(("lang", "letters"), [("ja", "あいうえおカキクケコ日本語学校"), ("en", "abcAB12-/&")])
def test_memory_stays_level_on_a_stream_of_unique_tokens(lang, letters):
    output = subprocess.check_output([sys.executable, "-c", STREAM, lang, letters])
    after_20_000, after_200_000 = map(int, output.split())
    assert after_200_000 - after_20_000 < 60_000  # Kilobytes, as the bounded caches fill.
