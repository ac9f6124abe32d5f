import textwrap
import unicodedata

import pytest

from corpus_store.tokenize import tokenize_texts
from corpus_store.tokenizers import TokenizerSpec
from corpus_store.tokenizers.lines import logical_lines, unwrap

SENTENCES = [
    "The café by the river was a well-known meeting-place for out-of-work painters and their friends.",
    "It closed in 1931.",
    "Its owner, Dr. Émile Roux, moved to New Zealand and opened a smaller one near the bank.",
    "Nobody there had heard of him, and so he took up bee-keeping in the U.S.",
    "eBay sells his honey jars",
]
PARAGRAPH = " ".join(SENTENCES[:3] * 2)


@pytest.mark.parametrize("width", range(60, 101, 4))
@pytest.mark.parametrize(("newline", "form"), [("\n", "NFC"), ("\r\n", "NFD")])
def test_wrapped_paragraphs_are_rejoined_and_headings_are_not(width, newline, form):
    lines = ["Early years", PARAGRAPH, "", PARAGRAPH, "", "See also", "Tea"]
    wrapped = "\n".join(textwrap.fill(line, width) for line in lines).replace("\n", newline)
    assert logical_lines(unicodedata.normalize(form, wrapped)) == [unicodedata.normalize(form, line) for line in lines]


def test_ragged_line_is_rejoined_if_the_sentence_goes_on():
    lines = [
        *textwrap.wrap(PARAGRAPH + " And", 70),
        "so the story of the two little shops was told by",
        "them.",
    ]
    assert logical_lines("\n".join(lines))[-1].endswith("told by them.")


@pytest.mark.parametrize(
    "lines",
    [
        SENTENCES,
        [" ".join(["word"] * n) for n in (12, 20, 14, 5, 15, 13, 9, 16)],
        ["Rome is the capital of Italy", "Oslo is the capital of Norway"] * 5,
        ["The committee that met in the spring had the following members:", "Ann", "Bob"],
        [PARAGRAPH[:-1], "Heading", PARAGRAPH],
    ],
    ids=["sentences", "unpunctuated", "narrow", "list", "paragraphs"],
)
def test_other_line_breaks_are_kept(lines):
    assert logical_lines("\n".join(lines)) == lines


RECORDS = {
    "time stamps": "2024-01-01 12:00:{n} INFO worker {n} finished job {n} for Italy",
    "syslog": "Jan {n} 12:00:00 mail postfix[{n}]: connection from a host was lost",
    "pairs": "level=info job={n} user=ann message=finished-the-nightly-export",
    "brackets": "[{n}] the worker has finished its job and waits for the next one",
    "bullets": "- buy {n} apples, some pears and a large jar of honey at the market",
    "levels": "{level} worker {n} finished its job and now waits for the next one",
    "Chinese": "2024-01-{n} 工作进程已经完成了本次的数据导出任务并且正在等待下一个",
}


@pytest.mark.parametrize("record", RECORDS.values(), ids=RECORDS)
def test_records_of_equal_length_stay_apart(record):
    lines = [record.format(n=n, level=["INFO", "WARN"][n % 2]) for n in range(10, 30)]
    assert logical_lines("\n".join(lines)) == lines


def test_records_stay_apart_inside_wrapped_prose():
    log = [RECORDS["time stamps"].format(n=n) for n in range(10, 14)]
    lines = [*textwrap.wrap(PARAGRAPH, len(log[0])), *log, "", *textwrap.wrap(PARAGRAPH, len(log[0]))]
    assert logical_lines("\n".join(lines)) == [PARAGRAPH, *log, "", PARAGRAPH]
    assert unwrap("\n".join(log)).split("\n\n") == log


def test_text_in_capitals_is_still_prose():
    paragraph = " ".join([PARAGRAPH.upper()] * 3)
    assert logical_lines(textwrap.fill(paragraph, 70)) == [paragraph]


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("in Portu-\ngal", "in Portu - gal"),
        ("in Portu\u2010 \r\n  gal", "in Portu \u2010 gal"),
        ("in Guinea-\nBissau", "in Guinea - Bissau"),
        ("in 5-\nfluorouracil", "in 5 - fluorouracil"),
        ("in Portu\u00ad\ngal", "in Portugal"),
    ],
)
def test_hyphenated_word_stays_glued_in_one_sentence_however_narrow_the_text(text, tokens):
    cut = tokenize_texts([text], TokenizerSpec.for_language("en").load())
    assert [cut.forms[token // 2] for token in cut.tokens] == tokens.split()
    assert len(cut.sentence_ends) == 1 and all(cut.tokens[2:] % 2)


@pytest.mark.parametrize(
    "text", ["Ann has an A-\nBob has a B", "a dash -\nand more", "the pre-\n\nwar", "anti-\npre-\nsub-"]
)
def test_other_hyphens_join_no_lines(text):
    assert logical_lines(text) == text.splitlines()


@pytest.mark.parametrize("width", [30, 37, 80])
def test_wrapped_chinese_is_rejoined_without_spaces(width):
    paragraph = "乌兹别克斯坦是中亚的内陆国家，首都是塔什干。" * 9
    assert logical_lines(textwrap.fill(paragraph, width)) == [paragraph]


@pytest.mark.integration
def test_word_that_wrapping_broke_is_one_token(cut):
    paragraph = "乌兹别克斯坦是中亚的内陆国家，首都是塔什干。" * 9
    words = cut(textwrap.fill(paragraph, 47), "zh")
    assert "乌兹别\n克斯坦" in words
    assert [word.replace("\n", "") for word in words] == cut(paragraph, "zh")
