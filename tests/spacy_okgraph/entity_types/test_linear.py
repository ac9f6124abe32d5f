import numpy as np

from spacy_okgraph.entity_types.linear import Linear, hashed
from spacy_okgraph.entity_types.relatives import KINSHIPS, Voters


def test_many_examples_are_solved_roughly_to_the_same_end(monkeypatch):
    names, targets = [str(n) for n in range(60)], np.random.default_rng(0).random((60, 3)) < 0.4
    features = [hashed(map(list, names))]
    exact = Linear.fit(features, names, targets, penalty=1.0)[1]
    monkeypatch.setattr("spacy_okgraph.entity_types.linear.MAX_EXACT", 0)
    assert exact.any() and np.allclose(Linear.fit(features, names, targets, penalty=1.0)[1], exact, atol=0.01)


def test_held_out_scores_know_nothing_of_their_own_name():
    names = [f"name {n // 2}" for n in range(40)]
    targets = np.array([[n % 4 < 2, n % 4 >= 2] for n in range(40)])
    features = [hashed([name] for name in names)]
    linear, held_out = Linear.fit(features, names, targets, penalty=1.0)
    assert not held_out.any() and ((linear(features) > 0) == targets).all()


def test_relatives_vote_but_not_on_themselves():
    voters = Voters(["philadelphia flyers", "ohio"], np.array([[True, False], [False, True]]))
    votes = dict(zip(KINSHIPS, voters.relatives(["flyers", "philadelphia flyers"]), strict=True))
    assert votes["whole", "endings"][0, 0] > 0 == votes["whole", "endings"][0, 1]
    assert not any(kind[1].any() for kind in votes.values())
