import pytest

from corpus_store.errors import InputError
from corpus_store.tokenizers import TokenizerSpec, check_script

TEXTS = {
    "zh": "乌兹别克斯坦（Uzbekistan）是中亚的内陆国家，首都是塔什干。",
    "ja": "東京都は日本の首都であり、最大の都市である。",
    "ko": "서울은 대한민국의 수도이다.",
    "th": "กรุงเทพมหานครเป็นเมืองหลวงของประเทศไทย",
    "km": "ខ្ញុំស្រលាញ់ភាសាខ្មែរ។",
    "en": "Beijing (北京) is the capital, and 中华人民共和国 is the country's name.",
}
NAMES = {"zh": "rjieba", "ja": "sudachi", "ko": "kiwi", "th": "pythainlp", "km": "icu", "en": "spacy"}


@pytest.mark.parametrize(
    ("written", "given"),
    [("zh", "en"), ("ja", "en"), ("ko", "en"), ("th", "en"), ("km", "en"), ("th", "zh"), ("ja", "zh")],
)
def test_wrong_language_is_refused_with_the_right_one(written, given):
    with pytest.raises(InputError, match=f"of --lang {given} .* Use --lang {written}"):
        check_script(TEXTS[written] * 2000, TokenizerSpec(given, NAMES[given]))


@pytest.mark.parametrize("lang", TEXTS)
def test_right_language_is_accepted(lang):
    assert check_script(TEXTS[lang] * 5, TokenizerSpec(lang, NAMES[lang])) is None


def test_tokenizer_chosen_on_purpose_is_accepted():
    assert check_script(TEXTS["zh"] * 5, TokenizerSpec("zh", "icu")) is None
    assert check_script(TEXTS["zh"] * 5, TokenizerSpec("zh", "third-party")) is None
    assert check_script(TEXTS["ko"] * 5, TokenizerSpec("ko", "spacy")) is None
