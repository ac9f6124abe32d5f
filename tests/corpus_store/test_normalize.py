import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus_store.normalize import is_unspaced, term_key

quick = settings(derandomize=True, deadline=None, max_examples=100)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("New Zealand", " new \t ZEALAND\n"),
        ("New Zealand", "New\u00a0Zealand"),
        ("São Paulo", "SA\u0303O PAULO"),
        ("O'Neil", "O’Neil"),
        ("Guinea-Bissau", "Guinea‑Bissau"),
        ("Straße", "STRASSE"),
        ("İzmir", "izmir"),
        ("BERT", "ＢＥＲＴ"),
        ("cooperate", "co\u00adoperate"),
        ("乌兹别克斯坦", "乌 兹 别克 斯坦"),
    ],
)
def test_ways_of_typing_a_term_share_a_key(one, other):
    assert term_key(one) == term_key(other)


@pytest.mark.parametrize(("one", "other"), [("résumé", "resume"), ("C++", "C"), ("a_b", "a b"), ("서울 시", "서울시")])
def test_different_terms_keep_different_keys(one, other):
    assert term_key(one) != term_key(other)


@quick
@given(st.text())
def test_key_ignores_composition_and_outer_space(text):
    assert term_key(f" {unicodedata.normalize('NFD', text)}\n") == term_key(text)


@quick
@given(st.text(st.characters(max_codepoint=127)))
def test_ascii_shortcut_agrees_with_the_general_rule(text):
    assert term_key(text) == term_key(f"{text}\u00a0")


def test_scripts_without_spaces():
    assert all(map(is_unspaced, ["北京", "カメラ", "ไทย", "iPhone手机"]))
    assert not any(map(is_unspaced, ["Oslo", "서울", "Москва", ""]))
