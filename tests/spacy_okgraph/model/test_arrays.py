"""The arrays of a model, against plain Python."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_okgraph.model.rows import Rows, Strings, spread

quick = settings(derandomize=True, deadline=None, max_examples=40)


@quick
@given(st.dictionaries(st.tuples(st.integers(0, 4), st.integers(0, 9)), st.integers(0, 100)))
def test_rows_keep_their_largest_cells_in_order(cells):
    rows, columns = np.array(list(cells), np.int32).reshape(-1, 2).T
    matrix = Rows.build(5, rows, columns, np.array(list(cells.values()), np.float32), top=3)
    for row in range(5):
        columns, values = matrix[row]
        assert values.tolist() == sorted((v for (r, _), v in cells.items() if r == row), reverse=True)[:3]
        assert [cells[row, column] for column in columns] == values.tolist()


@quick
@given(st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\n"))))
def test_strings_round_trip(strings):
    stored = Strings.build(strings)
    assert [stored[index] for index in range(len(stored))] == stored.head(len(strings)) == strings


@quick
@given(st.lists(st.integers(0, 30)), st.integers(1, 10))
def test_spread_takes_distinct_items_of_each_range(sizes, limit):
    starts = 100 * np.arange(len(sizes))
    owners, items = spread(starts, np.array(sizes, int), limit)
    for index, size in enumerate(sizes):
        taken = set(items[owners == index] - starts[index])
        assert len(taken) == min(size, limit) and taken <= set(range(size))


def test_windows_stop_at_the_sentence(kb):
    concordance, texts = kb.model.concordance, kb.model.lexicon.texts
    _, positions = concordance.mentions(np.array(kb.model.lexicon.readings("spoonful")))
    assert {tuple(texts[term] for term in row) for row in concordance.after(positions, -3)} == {("a", "", "")}


def test_index_holds_every_position_of_a_term(kb):
    concordance, (term,) = kb.model.concordance, kb.model.lexicon.readings("Spain")
    assert concordance.mentions(np.array([term]))[1].tolist() == np.flatnonzero(concordance.sequence == term).tolist()


def test_search_agrees_with_brute_force(kb):
    model = kb.model
    vector = model.vectors[model.lexicon.readings("Spain")[0]]
    similarity = np.where(model.lexicon.content[: len(model.space)], model.vectors @ vector, -1)
    assert model.space.nearest(vector, 10)[0].tolist() == np.argsort(-similarity)[:10].tolist()
