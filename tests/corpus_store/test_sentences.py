import pytest

from corpus_store.sentences import MAX_TOKENS
from corpus_store.tokenizers import TokenizerSpec


def case(lang, *sentences, between=" "):
    marks = pytest.mark.integration if lang in {"zh", "ja", "th", "km", "my", "bo", "ko"} else ()
    return pytest.param(lang, between.join(sentences), list(sentences), marks=marks, id=sentences[0])


def split(lang, text):
    return [text[start:end] for start, end in TokenizerSpec.for_language(lang).load().sentences(text)]


@pytest.mark.parametrize(
    ("lang", "text", "sentences"),
    [
        case("en", "Dr. J. Smith paid 3.5 dollars in the U.S. Senate.", "Really?!", "Yes."),
        case("en", 'He said "no."', '"Why?" she asked.', "(Nobody knew.)", "[So it ended.]"),
        case("en", "Yahoo! is approx. five, e.g. here.", "It grew."),
        case("en", "It is in Peru.[2][3]", "So is Lima.[4, 5]", "Cusco is too.²", "It ends.[note 1]", "Yes."),
        case("en", "John F. Kennedy took vitamin D.", "It kills no E. coli."),
        case("de", "Am 3. Mai 1990 kam sie zum 2. Mal.", "Das war 1990.", "Sie trug Nummer 25.", "Er nicht."),
        case("en", "all in lower case.", "it still splits."),
        case("en", "1. Preheat the oven.", "Wait."),
        case("en", "History", "It began", "It ended", between="\r\n"),
        case("xx", "„Nein.“", "»Doch!«", "Gut."),
        case("xx", "« Il pleut. »", "« Non ! »"),
        case("xx", "यह घर है।", "वह बड़ा है।"),
        case("xx", "هل أنت هنا؟", "نعم."),
        case("xx", "Սա տուն է։", "ይህ ቤት ነው።", "ეს სახლია.", "ის დიდია."),
        case("zh", "他说：“长3.5米。”", "“好！”", '"是。"', '"对。"', "真的?", "约翰.史密斯来了。", between=""),
        case("zh", "作者是J. K. Rowling和Dr. Smith。", "（完。）", "好", between=""),
        case("ja", "「行こう。」", "『はい！』", "東京へ行く。", between=""),
        case("ko", "서울은 크다.", "부산도 크다."),
        case("th", "เปิดเมื่อ พ.ศ. 2527 ที่ กขค. กรุงเทพ"),
        case("km", "ខ្ញុំទៅផ្សារ។", "គាត់នៅផ្ទះ។"),
        case("my", "မြန်မာ၊ ထိုင်း ကြီးသည်။", "သူသွားသည်။"),
        case("bo", "ལྷ་ས་ཡིན། །", "ང་འགྲོ།", between=""),
    ],
)
def test_sentences(lang, text, sentences):
    assert split(lang, text) == sentences


def test_corpus_on_one_line_is_cut_into_bounded_sentences():
    text = " ".join(["word"] * (10 * MAX_TOKENS + 1))
    sentences = split("en", text)
    assert " ".join(sentences) == text
    assert all(MAX_TOKENS // 4 <= len(sentence.split()) <= MAX_TOKENS for sentence in sentences)


@pytest.mark.integration
@pytest.mark.parametrize("clauses", range(3, 9))
def test_thai_is_cut_between_clauses_and_not_inside_a_list(clauses):
    clause = "ฉันชอบกินข้าวกับเพื่อนที่บ้านในตอนเย็น"
    countries = "ลาว พม่า จีน ญี่ปุ่น อินเดีย ฝรั่งเศส เยอรมนี อิตาลี สเปน รัสเซีย อียิปต์ บราซิล"
    sentences = split("th", " ".join([clause] * clauses + [countries] + [clause] * 8))
    assert len(sentences) > 1
    assert any(countries in sentence for sentence in sentences)
