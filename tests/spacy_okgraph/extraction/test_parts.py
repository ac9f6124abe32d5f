import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from spacy_okgraph.extraction.classes.classifiers import best_rival
from spacy_okgraph.extraction.classes.spans.keys import hash_keys, key_of
from spacy_okgraph.extraction.classes.spans.marks import Marks, without_overlaps
from spacy_okgraph.extraction.classes.spelling import spell
from spacy_okgraph.extraction.classes.terms.discriminants import cosines_with_the_others
from spacy_okgraph.extraction.classes.terms.views import View
from spacy_okgraph.model.space import unit

QUICK = settings(max_examples=60, derandomize=True, deadline=None)


@QUICK
@given(st.text(max_size=9), st.text(max_size=9))
def test_the_hash_of_a_run_follows_from_those_of_its_parts(one, two):
    (first, _), (second, power), (both, _) = hash_keys([one, two, one + two]).tolist()
    assert (first * power + second) % 2**64 == both


def test_keys_ignore_case_spacing_and_a_closing_stop():
    assert len({*map(key_of, ["L-dopa", "l - DOPA", "L‑dopa.", "L  dopa"])}) == 1
    assert key_of("asp.net") != key_of("aspnet")


@QUICK
@given(st.lists(st.text(max_size=7), min_size=1, max_size=5))
def test_a_text_is_spelt_alike_whatever_stands_beside_it(texts):
    alone = sparse.vstack([spell([text]).joined() for text in texts])
    assert abs(spell(texts).joined() - alone).max() < 1e-6


@QUICK
@given(st.lists(st.tuples(st.integers(0, 12), st.integers(0, 3), st.integers(1, 9)), max_size=12))
def test_a_mark_is_dropped_only_for_one_that_overlaps_it_and_is_as_good(spans):
    first, sizes, scores = np.array(spans, int).reshape(-1, 3).T
    kept = without_overlaps(Marks(first, first + sizes, 0 * first, scores, scores, scores < 0))
    assert (kept.first[1:] > kept.last[:-1]).all()
    for start, size, score in spans:
        assert ((kept.first <= start + size) & (kept.last >= start) & (kept.scores >= score)).any()


def test_best_rival_leaves_each_set_out():
    values = np.random.default_rng(0).integers(-3, 3, (40, 4)).astype(float)
    expected = np.column_stack([np.delete(values, column, axis=1).max(axis=1) for column in range(4)])
    assert (best_rival(values) == expected).all()


def test_a_term_does_not_vouch_for_itself():
    view = View.of_features(sparse.csr_array(np.array([[1, 0], [1, 1], [0, 1], [0, 0]], np.float32)), np.ones(4))
    heard = view(np.array([[1], [0], [0], [0]], np.float32))[:, 0]
    assert heard[1] > 0 and heard[[0, 2, 3]] == pytest.approx(0)


def test_cosines_leave_each_vector_out_of_the_sum():
    random = np.random.default_rng(0)
    vectors, weights = unit(random.normal(size=(6, 5))), random.random((6, 1))
    expected = [
        row @ unit((vectors * weights).sum(axis=0) - weight * row) for row, weight in zip(vectors, weights, strict=True)
    ]
    assert cosines_with_the_others(vectors, weights)[:, 0] == pytest.approx(expected)
