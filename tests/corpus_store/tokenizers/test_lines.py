import textwrap
import unicodedata

import pytest

from corpus_store.tokenizers.lines import logical_lines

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
