import shutil

import numpy as np
import pytest

from corpus_store.errors import InputError
from spacy_okgraph import OKGraph
from spacy_okgraph.building import update
from spacy_okgraph.cli import main
from spacy_okgraph.errors import MissingVectorsWarning
from spacy_okgraph.model.storage import read_manifest
from spacy_okgraph.settings import VectorSettings
from spacy_okgraph.training.imported import import_vectors


def write(path, vectors):
    path.write_text("".join(f"{key} {' '.join(map(str, row))}\n" for key, row in vectors.items()), "utf-8")
    return path


def imported(kb, path, dimensions=64):
    return import_vectors(kb.model.lexicon, len(kb.model.vectors), VectorSettings(path, dimensions))


def test_the_closest_spelling_wins(kb, tmp_path):
    rows = {
        "ITALY": [0, 1],
        "Italy": [1, 0],
        "new_zealand": [0, 1],
        "olive oil": [-1, 0],
        "Spain": ["nan", 1],
    }
    vectors, coverage = imported(kb, write(tmp_path / "v.txt", rows))
    lexicon = kb.model.lexicon
    terms = [lexicon.readings(text)[0] for text in ("Italy", "New Zealand", "olive oil")]
    assert vectors[terms].tolist() == [[1, 0], [0, 1], [-1, 0]]
    assert np.count_nonzero(vectors.any(axis=1)) == 3
    assert coverage["tokens"] == pytest.approx(lexicon.counts[terms].sum() / lexicon.counts[1:].sum(), abs=1e-4)


def test_wide_vectors_are_reduced_and_keep_their_classes(kb, world, tmp_path):
    rng = np.random.default_rng(0)
    centres = {label: rng.normal(size=300) for label in ("fruit", "metal", "weekday")}
    rows = {text: centres[label] + rng.normal(size=300) for label in centres for text in world.classes[label]}
    vectors, _ = imported(kb, write(tmp_path / "v.txt", rows), dimensions=4)
    apple, pear, zinc = (vectors[kb.model.lexicon.readings(text)[0]] for text in ("apple", "pear", "zinc"))
    assert vectors.shape == (len(kb.model.vectors), 4)
    assert apple @ pear > 0 > apple @ zinc


def test_vectors_of_another_language_are_refused(kb, tmp_path):
    with pytest.raises(InputError, match="no term of the corpus"):
        imported(kb, write(tmp_path / "v.txt", {"北京": [1, 2]}))


def test_a_bad_source_is_refused_before_any_text_is_read(tmp_path):
    with pytest.raises(InputError, match="no vector file"):
        OKGraph.build("missing.txt", tmp_path / "kb", config={"vectors": {"source": "missing.vec"}})


def test_half_coverage_works_and_training_outlives_the_file(kb, world, tmp_path, monkeypatch):
    kb.export_vectors(path := tmp_path / "half.txt")
    path.write_text("\n".join(path.read_text("utf-8").splitlines()[1::2]), "utf-8")
    monkeypatch.chdir(tmp_path)
    own = OKGraph.build(world.documents, "kb", config={"vectors": {"source": "half.txt"}}, workers=1)
    manifest = read_manifest(tmp_path / "kb")
    assert manifest["settings"]["vectors"]["source"] == str(path.resolve())
    assert manifest["vector_coverage"]["terms"] == pytest.approx(0.5, abs=0.05)
    assert {term.text for term in own.expand_set(["apple", "pear"], k=3)} < set(world.classes["fruit"])
    path.unlink()
    with pytest.warns(MissingVectorsWarning, match="half.txt"):
        update(tmp_path / "kb")
    assert read_manifest(tmp_path / "kb")["vector_coverage"] is None


def test_the_commands_export_import_and_report(kb_path, tmp_path, capsys):
    copy, file = str(shutil.copytree(kb_path, tmp_path / "kb")), str(tmp_path / "v.bin")
    assert main(["export-vectors", copy, file]) == main(["train", copy, "--vectors", file]) == 0
    assert "100.0% of the terms and 100.0% of the tokens" in capsys.readouterr().err
    assert main(["info", copy]) == 0
    assert "v.bin, covering 100.0%" in capsys.readouterr().out
    assert main(["train", copy, "--vectors", ""]) == 0
    assert read_manifest(tmp_path / "kb")["vector_coverage"] is None
