"""Removed text is in no file of the knowledge base."""

from pathlib import Path

import pytest

from spacy_okgraph import OKGraph, UnknownTermError
from spacy_okgraph.errors import KeptTextWarning
from spacy_okgraph.model.storage import read_manifest

PUBLIC = "Countries such as Italy, France and Germany are big."
PRIVATE = "Patient Quenton Vexley has gout, mail vexley@example.org today."


@pytest.fixture(autouse=True)
def texts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("public.txt").write_text(PUBLIC)
    Path("private.txt").write_text(PRIVATE)


def files_holding(text, folder="kb"):
    return [path.name for path in Path(folder).rglob("*") if path.is_file() and text.encode() in path.read_bytes()]


@pytest.mark.parametrize("how", ["remove", "edit"])
def test_words_leave_every_file_and_the_suggestions(okgraph, how):
    OKGraph.build(["public.txt", "private.txt"], "kb", workers=1)
    assert "Vexley" in okgraph("evidence", "kb", "Vexlei").err
    if how == "remove":
        okgraph("remove", "kb", "private.txt")
    else:
        Path("private.txt").write_text("Nothing is here.")
    kb = OKGraph.build(["public.txt", "private.txt"][: 1 + (how == "edit")], "kb", workers=1)
    with pytest.raises(UnknownTermError) as error:
        kb.evidence("Vexlei")
    assert "Vexley" not in str(error.value) and files_holding("exley") == []


def test_model_and_graph_go_with_the_last_source_but_not_the_settings(okgraph):
    OKGraph.build("private.txt", "kb", config={"word2vec": {"vector_size": 12}}, workers=1).extract_graph()
    assert "No text is left" in okgraph("remove", "kb", "private.txt").out
    assert files_holding("exley") == [] and not Path("kb/graph.sqlite").exists()
    OKGraph.build("public.txt", "kb", workers=1)
    assert read_manifest(Path("kb"))["settings"]["word2vec"]["vector_size"] == 12


def test_training_takes_removed_terms_out_of_the_saved_graph(okgraph, kb_copy, world):
    uses = {sentence for document in world.documents for sentence in document.text.split(". ") if "zinc" in sentence}
    Path("private.txt").write_text(".\n\n".join(sorted(uses)).replace("zinc", "vexleyum"))
    OKGraph.build("private.txt", kb_copy, workers=1).extract_graph()
    assert "graph.sqlite" in files_holding("vexleyum", kb_copy)
    okgraph("remove", kb_copy, "private.txt")
    okgraph("train", kb_copy, "--workers", 1)
    assert files_holding("vexleyum", kb_copy) == [] and "country" in okgraph("describe", kb_copy, "Spain").out


@pytest.mark.filterwarnings("ignore::spacy_okgraph.errors.SkippedInputWarning")
def test_user_hears_of_text_that_was_kept(okgraph):
    okgraph("ingest", "kb", "private.txt")
    Path("private.txt").write_text("")
    assert "okgraph remove kb FILE" in okgraph("ingest", "kb", "private.txt").err
    with pytest.warns(KeptTextWarning, match=r"private\.txt gave no text"):
        assert "gout" in OKGraph.build("private.txt", "kb", workers=1)
