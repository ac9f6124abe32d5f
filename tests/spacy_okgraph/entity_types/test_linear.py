import numpy as np
from scipy import sparse
from sklearn.linear_model import ridge_regression

from spacy_okgraph.entity_types.linear import Linear, _solve_sparse, hashed
from spacy_okgraph.entity_types.relatives import KINSHIPS, Voters


def test_solver_agrees_with_scikit_learn():
    matrix = sparse.random_array((60, 200), density=0.05, format="csr", dtype=np.float32, random_state=0)
    targets = np.random.default_rng(0).normal(size=(60, 3)).astype(np.float32)
    expected = ridge_regression(matrix.toarray(), targets, 2.0).T
    assert np.allclose(_solve_sparse(matrix, targets, 2.0), expected, atol=0.01)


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
