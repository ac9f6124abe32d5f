import pytest

from corpus_store.errors import InputError

pytestmark = pytest.mark.integration


@pytest.mark.parametrize(
    ("lang", "words"),
    [
        ("zh", "乌兹别克斯坦 的 首都 是 塔什干 。"),
        ("ja", "アメリカ合衆国 と 東京大学 へ 行く 。"),
        ("th", "ฉัน ไป กำแพงเพชร และ อุซเบกิสถาน"),
        ("ko", "서울 은"),
        ("km", "ខ្ញុំ ទៅ ផ្សារ ។"),
        ("lo", "ວຽງຈັນ ເປັນ ນະຄອນຫຼວງ"),
        ("my", "သူ သွား သည် ။"),
        ("bo", "ལྷ་ ས་ ཡིན །"),
    ],
)
def test_words_are_found(cut, lang, words):
    assert cut(words.replace(" ", ""), lang) == words.split()


@pytest.mark.parametrize(("lang", "native"), [("zh", "和"), ("ja", "と"), ("th", "และ"), ("ko", "와")])
def test_foreign_words_and_numbers_stay_whole(cut, lang, native):
    foreign = ["Zürich", "3.5", "1,000", "C++", "O'Neil", "Москва", "Node.js", "MP3", "👩‍🔬"]
    assert cut(native.join(foreign), lang)[::2] == foreign


@pytest.mark.parametrize(
    ("lang", "text", "word"),
    [
        ("zh", "他在量子猫咪科技工作", "量子猫咪科技"),
        ("ja", "彼は東京猫島大学院で学ぶ", "東京猫島大学院"),
        ("th", "เขาทำงานที่แมวดำเทคทุกวัน", "แมวดำเทค"),
        ("ko", "고양이바다연구소에서 일한다", "고양이바다연구소"),
    ],
)
def test_user_dictionary_keeps_a_word_whole_for_its_user_only(cut, lang, text, word):
    assert word in cut(text, lang, user_dictionary=[word, 'a,"b', "KRAS", "5-FU", f"{word} 2", word * 50])
    assert cut(text, lang, user_dictionary=["two words", 'a,"b']) == cut(text, lang)
    assert word not in cut(text, lang)


def test_sudachi_modes(cut):
    assert cut("東京大学", "ja", mode="A") == ["東京", "大学"]
    with pytest.raises(InputError, match="A, B or C"):
        cut("東京大学", "ja", mode="D")


def test_icu_serves_any_language(cut):
    assert cut("我们喜欢北京", "zh", name="icu") == ["我们", "喜欢", "北京"]
    assert cut("Hello, world", "en", name="icu") == ["Hello", ",", "world"]
