import shutil

import pytest

from spacy_okgraph import Evidence, Graph, OKGraph, Triple

AWKWARD = [
    "乌兹别克斯坦", "อุซเบกิสถาน", "مصر", "São Paulo", "😀", "C++", "AT&T", "a b", "a_b", "a%20b",
    "a/b#c.", "O'Neil", '"quoted", with; marks', "back\\slash", "<b>bold</b>", "</script><!--",
    "]]>", "{data}", "__proto__",
]  # fmt: skip


@pytest.fixture(scope="session")
def awkward():
    """A graph whose terms, predicates, sentences and documents all look like markup, or are not Latin."""
    return Graph(
        Triple(term, predicate, other, 0.75, [Evidence(f"{term} &amp;\n{other}\u2028.", f"<{term}>", 3, 9)])
        for term, other in zip(AWKWARD, [*AWKWARD[1:], "top"], strict=True)
        for predicate in ("is_a", f"near {term}")
    )


@pytest.fixture(scope="session")
def graph(kb):
    return kb.extract_graph(save=False)


@pytest.fixture(scope="session")
def graphed_path(kb_path, tmp_path_factory):
    path = shutil.copytree(kb_path, tmp_path_factory.mktemp("graphed") / "world.okg")
    OKGraph.open(path).extract_graph()
    return path


@pytest.fixture
def graphed(graphed_path, tmp_path):
    """A knowledge base with a saved graph, for a test to change."""
    return OKGraph.open(shutil.copytree(graphed_path, tmp_path / "my graph?.okg"))
