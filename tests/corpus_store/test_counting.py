from collections import Counter

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus_store.counting import Counts, find, pack, unpack

quick = settings(derandomize=True, deadline=None, max_examples=40)
ids = st.integers(0, 2**31 - 1)


def as_dict(counts):
    return dict(zip(counts.keys.tolist(), counts.totals.tolist(), strict=True))


@quick
@given(st.lists(st.tuples(ids, ids), min_size=1))
def test_packed_keys_sort_as_pairs_and_unpack(pairs):
    high, low = unpack(np.sort(pack(*np.array(pairs, np.int32).T)))
    assert list(zip(high.tolist(), low.tolist(), strict=True)) == sorted(pairs)


@quick
@given(st.lists(st.lists(st.integers(0, 9))))
def test_merged_shards_equal_one_count(shards):
    merged = Counts.merge(Counts.of(np.array(shard, np.int64)) for shard in shards)
    expected = Counter(key for shard in shards for key in shard)
    assert list(as_dict(merged).items()) == sorted(expected.items())
    assert merged[np.arange(-1, 11)].tolist() == [expected[key] for key in range(-1, 11)]
    assert as_dict(merged.at_least(2)) == {key: count for key, count in expected.items() if count >= 2}


def test_weights_are_summed():
    assert as_dict(Counts.of(np.array([7, 3, 7]), np.array([0.5, 1.0, 0.25]))) == {3: 1.0, 7: 0.75}


def test_find_marks_what_is_missing():
    assert find(np.array([2, 5]), np.array([5, 1, 2, 9])).tolist() == [1, -1, 0, -1]
    assert find(np.array([]), np.array([1])).tolist() == [-1]
