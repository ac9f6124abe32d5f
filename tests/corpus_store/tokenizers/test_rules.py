import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus_store.tokenize import tokenize_texts
from corpus_store.tokenizers import TokenizerSpec
from corpus_store.tokenizers.rules import RuleSegmenter


def assert_cuts(cut, marked, lang="en"):
    """`marked` is a text with ¦ at each cut that is no space."""
    assert cut(marked.replace("¦", ""), lang) == marked.replace("¦", " ").split()


@pytest.mark.parametrize(
    "marked",
    [
        "Peru¦[¦2¦] Peru¦.¦[¦2¦]¦[¦3¦] Peru¦² Peru¦.¦¹² Peru¦(¦2¦) (¦8¦) (¦Peru¦)¦: Peru¦™",
        "TP53¦;¦MYC CD4¦,¦CD8 BRCA1¦/¦2 host¦=¦Peru a¦|¦b tea¦+¦milk HIV¦+ Barnes¦&¦Noble",
        '<¦b¦>¦Peru¦<¦/¦b¦> *¦Peru¦* **¦Peru¦** _¦Peru¦_ `¦Peru¦` "¦Rent¦"¦s',
        "one¦—¦two one¦--¦two one¦...¦two end¦.¦Next DNA¦.¦The why¦?¦Because 1939¦–¦45",
        "10¦km 2.5¦mg¦/¦kg 40¦m² 25¦°¦C¦. US$¦20 5¦% 5¦p.m.",
        "do¦n't (¦ca¦n’t¦) can¦not Hodgkin¦'s HODGKIN¦’S Ann¦'ll dogs¦' (¦Inc.¦)¦, Mr.¦Li J.¦Li",
        "(¦https://example.org/a-b_(c)?d=e¦)¦. <¦ann-li@mail.example.org¦>¦, www.a-b.de¦.",
        "(¦C#¦, C++¦) F#¦. R&D¦. A12K¦. anti¦-¦U.S.",
    ],
)
def test_marks_are_cut_off_the_words_that_they_touch(cut, marked):
    assert_cuts(cut, marked)


def test_words_numbers_and_codes_stay_whole(cut):
    assert_cuts(cut, "B017K 4G 3D H1N1 17p13.3 v1.2.3 1990s 10,000th -3.5 .05 1,000 12:30 1/2 km² CO₂ ¹⁴C Na+ id")
    assert_cuts(cut, "AT&T O'Neil Xi'an max_pool Node.js ASP.NET .NET @ann example.org/a-b U.S. e.g. Ph.D. and/or")


@pytest.mark.parametrize("lang", ["en", "de", "fr", "tr", "xx"])
def test_hyphens_are_cut_alike_in_every_language(cut, lang):
    assert_cuts(cut, "Baden¦-¦Baden 5¦-¦HT2A IL¦-¦2 2,4¦-¦diol peut¦-¦être 1990¦-¦95 α¦‑¦Helix", lang)


@pytest.mark.parametrize(
    ("lang", "marked"),
    [
        ("tr", "İzmir¦'de İZMİR¦’DE 1990¦'da O'Neil¦'in"),
        ("xx", "Kennedy¦'ego O'Neil d'água"),
        ("fr", "l'¦été L’¦Italie qu'¦il O'Neil McDonald¦'s"),
        ("xx", 'თბილისი¦,¦ბათუმი¦. ਪੰਜਾਬ¦. ሰላም¦፣ צה"ל می\u200cرود'),
        ("ar", "مصر¦،¦ليبيا¦؛ «¦تونس¦»¦. (¦قطر¦)¦. أيضًا¦. و¦1990¦م ال¦CNN"),
        ("de", "am 3. Mai 1990¦. z.B. bzw. 65,0"),
        ("vi", "Hà Nội¦, Huế¦."),
        ("uk", "Кам'янець м'ясо"),
    ],
)
def test_each_language_keeps_its_own_spelling(cut, lang, marked):
    assert_cuts(cut, marked, lang)


@pytest.mark.parametrize(
    "marked",
    [
        "It lacks vitamin C¦.",
        'It is "¦plan B¦.¦" The end',
        "He fought in World War I¦.¦[¦4¦] In May he left",
        "It lacks vitamin C¦. Sailors need it¦, as sailors know",
        "Group B was like Group B¦. Twenty of them and I met Ann and I. Newton",
        "It took 3 h¦. Cells died",
        "John F. Kennedy and the poet T. S. Eliot met J. A. Li¦, the author A. Brown and E. coli",
        "J. The letter",
        "the actor J. McKay",
    ],
)
def test_initial_keeps_its_period_unless_the_sentence_ends(cut, marked):
    assert_cuts(cut, marked)


def test_fillers_and_direction_marks_are_no_part_of_a_form():
    tokenizer = TokenizerSpec.for_language("ar").load()
    assert tokenize_texts(["\u200fمصـــر\u200f مصر Pe\u00adru Peru هـ"], tokenizer).forms == ["مصر", "Peru", "هـ"]


@pytest.fixture(scope="module", params=["en", "de", "fr"])
def segmenter(request):
    return RuleSegmenter(request.param)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.text("aOsmkUÉ3²ب\u0301.,'-/@+#&_$:([😀", min_size=1, max_size=12))
def test_tokens_add_up_to_their_chunk(segmenter, chunk):
    (words,) = segmenter.words([chunk])
    assert "".join(words) == chunk and all(words)
