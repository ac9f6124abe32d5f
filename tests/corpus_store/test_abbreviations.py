"""Definitions of abbreviations are found in plain text."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_store.abbreviations import find_definitions


def pairs(text):
    return [(found.short, found.long) for found in find_definitions(text)]


@pytest.mark.parametrize(
    ("text", "short", "long"),
    [
        ("They left the European Union (EU) then.", "EU", "European Union"),
        ("They left the EU (European Union) then.", "EU", "European Union"),
        ("They left the EU (the European Union) then.", "EU", "European Union"),
        ('They left the "European Union" (or "EU").', "EU", "European Union"),
        ("The European Union's (EU) budget", "EU", "European Union"),
        ("It rose (hazard ratio [HR], 1.2).", "HR", "hazard ratio"),
        ("We took the pulse wave velocity (PWV; n = 12).", "PWV", "pulse wave velocity"),
        ("A total of tall trees and a transit time (TT)", "TT", "transit time"),
        ("the Organisation of African Unity (OAU)", "OAU", "Organisation of African Unity"),
        ("It pumps many barrels per day (bpd).", "bpd", "barrels per day"),
        ("Rats got 5-hydroxytryptamine (5-HT).", "5-HT", "5-hydroxytryptamine"),
        ("a three-dimensional printer (3DP)", "3DP", "three-dimensional printer"),
        ("in the anti-money laundering (ML) rules", "ML", "money laundering"),
        ("Es gilt das Denkmalschutzgesetz (DSchG).", "DSchG", "Denkmalschutzgesetz"),
        ("Это Московский государственный университет (МГУ).", "МГУ", "Московский государственный университет"),
        ("İzmir İş Bankası (İİB)", "İİB", "İzmir İş Bankası"),
        ("他加入世界卫生组织（World Health Organization，简称WHO）。", "WHO", "World Health Organization"),
        ("他在北京大学（简称北大）读书。", "北大", "北京大学"),
        ("これはパーソナルコンピュータ（パソコン）です。", "パソコン", "パーソナルコンピュータ"),
        ("これは世界保健機関（WHO）の報告です。", "WHO", "世界保健機関"),
    ],
)
def test_definition(text, short, long):
    assert pairs(text) == [(short, long)]


@pytest.mark.parametrize(
    "text",
    [
        "She moved to Paris (France).",
        "Some proteins (n = 12) were lost (see Table 2).",
        "It turned into an endgame (i.e., a draw).",
        "Angela Merkel (CDU) sprach.",
        "the CT scanner (CT)",
        "Europe was calm. Unions (EU) were not.",
        "佐渡島にはかつて金山（佐渡金山）があった。",
    ],
)
def test_other_brackets_define_nothing(text):
    assert pairs(text) == []


def test_initials_are_surer_than_inner_letters():
    initials, inner = find_definitions("magnetic resonance imaging (MRI) and methotrexate (MTX)")
    assert 1 > initials.score > inner.score >= 0.5


@pytest.mark.parametrize("piece", ["(", "(a", "(A)", "a (AAAAAAAA) ", "[(", "（国", "a(b)"])
def test_a_definition_is_found_after_many_brackets(piece):
    assert pairs(piece * 300 + ". The European Union (EU)")[-1] == ("EU", "European Union")


PIECES = [
    "European Union",
    "EU",
    "İ",
    "ß",
    "Ⅷ",
    "ⓐ",
    "北京大学",
    "北大",
    "ー",
    "😀",
    "\u0301",
    *" \n()[]（）,;\"-.'1aA",
]


@given(st.lists(st.sampled_from(PIECES) | st.sampled_from(["European Union (EU)", " ("]) | st.text(max_size=2)))
def test_offsets_spell_the_forms(pieces):
    text = "".join(pieces)
    for found in find_definitions(text, min_score=0):
        assert (text[slice(*found.short_span)], text[slice(*found.long_span)]) == (found.short, found.long)
        assert found.short_span[1] <= found.long_span[0] or found.long_span[1] <= found.short_span[0]
