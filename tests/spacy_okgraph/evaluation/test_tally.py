"""The arithmetic of span and triple scores, on items that are given."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_okgraph.evaluation import Mistake
from spacy_okgraph.evaluation.labelled import LabelledText
from spacy_okgraph.evaluation.overlaps import count_overlapping, has_overlaps, without_overlaps
from spacy_okgraph.evaluation.tally import Tally

DOCUMENT = LabelledText("here", "New Zealand sells tin and tin to Kenya", None, None)
SPANS = st.builds(lambda start, size: ("A", start, start + size), st.integers(0, 20), st.integers(1, 6))
quick = settings(max_examples=60, deadline=None, derandomize=True)


def test_figures_of_each_label_and_threshold():
    gold = {("LAND", 0, 11), ("METAL", 18, 21), ("METAL", 26, 29), ("LAND", 33, 38), ("VERB", 12, 17)}
    found = {("LAND", 4, 11): 0.9, ("LAND", 33, 38): 0.65, ("METAL", 18, 21): 0.3, ("METAL", 33, 38): 0.7}
    tally = Tally(["LAND", "METAL"], 0.65, errors=1)
    tally.add(DOCUMENT, found, gold)
    section = tally.section()
    land, overall = section.labels["LAND"], section.overall
    assert (land.gold, land.found, land.right, land.f1, land.overlap_f1) == (2, 2, 1, 0.5, 1)
    assert (overall.precision, overall.recall, overall.overlap_f1) == pytest.approx((1 / 3, 1 / 4, 4 / 7))
    curve = {each.threshold: (each.precision, each.recall) for each in section.by_threshold}
    assert (curve[0.3], curve[0.65], curve[0.7]) == ((0.5, 0.5), (1 / 3, 1 / 4), (0, 0))
    assert section.missed == [Mistake("METAL", ("tin",), 2, "here")]
    assert section.wrong == [Mistake("LAND", ("Zealand",), 1, "here")]
    assert section.left_out == {"VERB": 1}


def test_a_gold_item_is_matched_once():
    assert count_overlapping({("A", 0, 3), ("A", 4, 11)}, {("A", 0, 11)}) == 1
    assert count_overlapping({("A", 0, 11)}, {("A", 0, 3), ("A", 4, 11)}) == 1


def test_a_triple_must_overlap_in_both_terms():
    gold = {("sells", 0, 11, 18, 21)}
    found = [("sells", 4, 11, 18, 29), ("sells", 4, 11, 26, 29), ("sells", 18, 21, 0, 11)]
    assert [count_overlapping({triple}, gold) for triple in found] == [1, 0, 0]


def test_the_better_score_wins_and_then_the_longer_span():
    assert list(without_overlaps({("A", 0, 11): 0.6, ("B", 4, 11): 0.7})) == [("B", 4, 11)]
    assert list(without_overlaps({("B", 4, 11): 0.7, ("A", 0, 11): 0.7})) == [("A", 0, 11)]


@quick
@given(st.dictionaries(SPANS, st.sampled_from([0.2, 0.5, 0.8])))
def test_a_threshold_may_come_before_or_after_dropping_overlaps(spans):
    def above(scores):
        return {span: score for span, score in scores.items() if score >= 0.5}

    assert above(without_overlaps(spans)) == without_overlaps(above(spans))
    assert not has_overlaps(without_overlaps(spans))
    assert has_overlaps(spans) == (without_overlaps(spans) != spans)


@quick
@given(st.sets(SPANS), st.sets(SPANS))
def test_overlap_counts_lie_between_strict_counts_and_all(found, gold):
    touching = {one for one in found if any(has_overlaps([one, other]) for other in gold)}
    assert max(len(found & gold), bool(touching)) <= count_overlapping(found, gold) <= min(len(touching), len(gold))
