"""What users of spaCy expect of any component."""

import json
import multiprocessing
import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
import srsly
from spacy.tokens import DocBin, Span
from spacy.training import Example
from thinc.api import Config

from corpus_store import InputError
from spacy_okgraph import Document, OKGraph
from spacy_okgraph.archive import Archive
from spacy_okgraph.pipeline import saving

ROOT = Path(__file__).parents[3]
SEEDS = ROOT / "examples" / "seeds.toml"
TEXT = "Madrid is the capital of Spain. Miners smelt zinc from ore."


def python(*arguments, **options):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE, **options).stdout


def assemble(name, **paths):
    overrides = {f"paths.{key}": str(path) for key, path in paths.items()}
    config = spacy.util.load_config(ROOT / "configs" / name, overrides)
    nlp = spacy.util.load_model_from_config(config, auto_fill=True)
    nlp.initialize()
    return nlp


def labels(doc):
    return [span.label_ for span in doc.spans["okgraph"]]


def trained_pipeline():
    return os.environ.get("OKGRAPH_TEST_PIPELINE", "en_core_web_sm")


def test_a_saved_pipeline_needs_neither_its_knowledge_base_nor_its_place(kb_path, tmp_path, annotations):
    nlp = assemble("pipeline.cfg", kb=shutil.copytree(kb_path, tmp_path / "kb"), seeds=SEEDS)
    nlp.to_disk(tmp_path / "saved")
    shutil.rmtree(tmp_path / "kb")
    loaded = spacy.load((tmp_path / "saved").rename(tmp_path / "moved"))
    assert annotations(loaded(TEXT)) == annotations(nlp(TEXT))
    assert list(loaded.pipe_labels.values()) == [["COUNTRY", "metal"], [], ["capital"]]


def test_config_and_bytes_round_trip(add_components, annotations):
    nlp = add_components(spacy.blank("en"), threshold=0.25)
    copy = spacy.util.load_model_from_config(Config().from_str(nlp.config.to_str())).from_bytes(nlp.to_bytes())
    assert copy.get_pipe("okgraph_sets").threshold == 0.25
    assert annotations(copy(TEXT)) == annotations(nlp(TEXT))


def test_labels_that_a_config_would_corrupt_survive(kb_path, tmp_path):
    nlp, label = spacy.blank("en"), "A$AP ${x} a:b"
    nlp.add_pipe("okgraph_sets", config={"kb": str(kb_path)}).add_set(["zinc", "tin"], label)
    nlp.to_disk(tmp_path)
    assert labels(spacy.load(tmp_path)(TEXT)) == [label]


def test_a_loaded_component_can_learn_more(kb_path, learnt):
    sets = spacy.blank("en").add_pipe("okgraph_sets", config={"kb": str(kb_path)})
    sets.from_bytes(learnt["okgraph_sets"]).add_set(["apple", "pear"])
    assert labels(sets.nlp("Kenya sells a ripe plum.")) == ["country", "fruit"]


def test_no_sentence_of_the_corpus_is_saved(nlp, world):
    saved = b"".join(srsly.msgpack_dumps(pipe.get_state()) for _, pipe in nlp.pipeline)
    sentences = {sentence for document in world.documents for sentence in document.text.split(". ")}
    assert b"Guinea-Bissau" in saved and not [each for each in sentences if each.encode() in saved]


def test_damaged_or_newer_data_is_refused(learnt):
    sets = spacy.blank("en").add_pipe("okgraph_sets")
    with pytest.raises(InputError, match="damaged"):
        sets.from_bytes(learnt["okgraph_sets"][:-100])
    with pytest.raises(InputError, match="format 99"):
        sets.from_bytes(Archive(saving.KIND, 99, {}, {}).to_bytes())


def test_initialize_takes_entries_and_an_algorithm_block(kb_path):
    settings = {
        "seeds": [{"seeds": ["zinc", "tin"], "k": 1}],
        "algorithm": {"@okg_set_expanders": "centroid"},
    }
    nlp = spacy.blank("en", config={"initialize": {"components": {"okgraph_sets": settings}}})
    sets = nlp.add_pipe("okgraph_sets", config={"kb": str(kb_path)})
    sets.add_set(["Italy"])
    nlp.initialize()
    assert sets.labels == ("metal",) and len({pattern["id"] for pattern in sets.patterns}) == 3


def test_initialize_without_seeds_keeps_what_was_learnt(nlp, add_components, annotations):
    initialized = add_components(spacy.blank("en"))
    initialized.initialize()
    assert annotations(initialized(TEXT)) == annotations(nlp(TEXT))


def test_docbin_and_pickle(nlp, annotations):
    (doc,) = DocBin().from_bytes(DocBin(docs=[nlp(TEXT)], store_user_data=True).to_bytes()).get_docs(nlp.vocab)
    assert annotations(doc) == annotations(nlp(TEXT)) == annotations(pickle.loads(pickle.dumps(nlp))(TEXT))


def test_analyze_pipes(nlp):
    analysis = nlp.analyze_pipes()
    assert not any(analysis["problems"].values())
    assert set(analysis["attrs"]) == {"doc.spans", "span._.okg_labels", "doc._.okg_triples"}


def test_scores(nlp):
    reference = nlp(TEXT)
    reference.spans["okgraph"] = [Span(reference, 5, 6, "country"), Span(reference, 0, 1, "city")]
    reference.spans["okgraph"][1]._.okg_labels = [["city", 1]]
    reference._.okg_triples.append(reference._.okg_triples[0] | {"predicate": "largest city"})
    scores = nlp.evaluate([Example(nlp.make_doc(TEXT), reference)])
    assert (scores["spans_okgraph_p"], scores["spans_okgraph_r"]) == pytest.approx((1 / 3, 1 / 2))
    assert (scores["okg_triples_p"], scores["okg_triples_r"], scores["okg_labels_mrr"]) == (1, 0.5, 0.5)
    unlabelled = nlp.evaluate([Example(nlp.make_doc(TEXT), nlp.make_doc(TEXT))])
    assert unlabelled["spans_okgraph_f"] is unlabelled["okg_triples_f"] is unlabelled["okg_labels_mrr"] is None


def test_two_knowledge_bases_in_one_process(nlp, world, tmp_path, annotations):
    before = annotations(nlp(TEXT))
    texts = [Document(each.text.replace("Spain", "Narnia")) for each in world.documents[:40]]
    OKGraph.build(texts, tmp_path / "kb", workers=1)
    other = spacy.blank("en")
    other.add_pipe("okgraph_sets", config={"kb": str(tmp_path / "kb")}).add_set(["Italy", "France"], k=12)
    text = "We compared Spain, Narnia and Kenya."
    found = [{span.text for span in doc.spans["okgraph"]} for doc in (nlp(text), other(text))]
    assert found == [{"Spain", "Kenya"}, {"Narnia", "Kenya"}] and annotations(nlp(TEXT)) == before


def test_the_pipeline_example(example, kb_path, tmp_path, capsys):
    example("pipeline.py", kb_path, tmp_path)
    out = capsys.readouterr().out
    assert "(Portugal, capital, Lisbon)" in out and "Spain: country" in out and "turkey:" not in out


@pytest.mark.integration
@pytest.mark.parametrize("lang", ["de", "zh", "ja", "th"])
def test_the_multilingual_example(example, capsys, lang):
    language = example("multilingual.py", lang)["LANGUAGES"][lang]
    countries, capitals = language.countries.split(), language.capitals.split()
    assert capsys.readouterr().out.splitlines() == [
        f"{lang} {[(countries[3], 'COUNTRY'), (countries[4], 'COUNTRY')]}",
        f"{lang} {[(countries[3], 'capital', capitals[3])]}",
    ]


@pytest.mark.integration
def test_the_chinese_config(example, tmp_path):
    example("multilingual.py", run_name="example")["show"]("zh", str(tmp_path / "kb"))
    (tmp_path / "seeds.toml").write_text('[[sets]]\nseeds = ["法国", "波兰"]', "utf-8")
    assemble("pipeline_zh.cfg", kb=tmp_path / "kb", seeds=tmp_path / "seeds.toml").to_disk(tmp_path / "saved")
    doc = spacy.load(tmp_path / "saved", disable=["okgraph_relations"])("我们和葡萄牙签署了条约。")
    assert [[token.text for token in span] for span in doc.spans["okgraph"]] == [["葡萄牙"]]


@pytest.mark.integration
def test_two_processes_under_spawn(nlp, annotations, monkeypatch):
    monkeypatch.setattr("spacy.language.mp", multiprocessing.get_context("spawn"))
    texts = [f"{number}. {TEXT}" for number in range(20)]
    serial = list(map(annotations, map(nlp, texts)))
    docbin = DocBin(docs=nlp.pipe(texts, n_process=2, batch_size=5), store_user_data=True)
    assert list(map(annotations, DocBin().from_bytes(docbin.to_bytes()).get_docs(nlp.vocab))) == serial


@pytest.mark.integration
def test_a_blank_pipeline_imports_next_to_nothing():
    script = "import spacy, sys; old = {*sys.modules}; spacy.blank('xx'); print(*{*sys.modules} - old)"
    new = set(python("-c", script).split())
    assert "spacy_okgraph.pipeline.factories" in new
    assert not new & {"gensim", "scipy", "sklearn", "sqlite_utils", "regex", "spacy_okgraph.okgraph"}


@pytest.mark.integration
def test_after_a_trained_pipeline(add_components):
    doc = add_components(spacy.load(trained_pipeline()), annotate_ents=True)(TEXT)
    assert {each.text: each.label_ for each in doc.ents} == {"Madrid": "GPE", "Spain": "GPE", "zinc": "METAL"}
    assert [entity._.okg_labels[0][0] for entity in doc.ents[1:]] == ["country", "metal"]
    assert len(doc._.okg_triples) == 1


@pytest.mark.integration
def test_assemble_evaluate_and_package(nlp, kb_path, tmp_path):
    paths = ["--paths.kb", kb_path, "--paths.seeds", SEEDS, "--paths.base", trained_pipeline()]
    python("-m", "spacy", "assemble", ROOT / "configs" / "pipeline_trained.cfg", tmp_path / "saved", *paths)

    DocBin(docs=[nlp(TEXT)], store_user_data=True).to_disk(tmp_path / "gold.spacy")
    python("-m", "spacy", "evaluate", "saved", "gold.spacy", "--output", "scores.json", cwd=tmp_path)
    assert json.loads((tmp_path / "scores.json").read_text())["okg_triples_f"] == 1

    python("-m", "spacy", "package", "saved", ".", "--name", "world", "--build", "wheel", cwd=tmp_path)
    (wheel,) = tmp_path.glob("*/dist/*.whl")
    assert "spacy-okgraph" in str(json.loads((wheel.parents[1] / "meta.json").read_text())["requirements"])
    shutil.rmtree(tmp_path / "saved")
    python("-m", "pip", "install", "--quiet", "--no-deps", "--no-index", "--target", tmp_path / "site", wheel)
    script = f"import spacy; nlp = spacy.load('en_world'); print(nlp({TEXT!r}).ents)"
    out = python("-c", script, cwd=tmp_path / "site")
    assert "(Madrid, Spain, zinc)" in out


@pytest.mark.integration
def test_a_plug_in_works_through_entry_points_alone(corpus_path, tmp_path):
    source = shutil.copytree(ROOT / "examples" / "plugin", tmp_path / "plugin")
    python("-m", "pip", "install", "--quiet", "--no-deps", "--target", tmp_path / "site", source)
    script = f"""
import spacy
from spacy_okgraph import OKGraph

config = {{"tokenizer": {{"name": "compounds.v1"}}}}
kb = OKGraph.build([{str(corpus_path)!r}], "../kb", config=config, workers=1)
print("Guinea-Bissau" in kb.store.forms(), kb.expand_set(["Monday"], algorithm="list_mates.v1"))
algorithm = {{"@okg_set_expanders": "list_mates.v1", "min_share": 1.0}}
sets = {{"seeds": [{{"seeds": ["Monday"]}}], "algorithm": algorithm}}
nlp = spacy.blank("en", config={{"initialize": {{"components": {{"okgraph_sets": sets}}}}}})
nlp.add_pipe("okgraph_sets", config={{"kb": "../kb"}})
nlp.initialize()
doc = nlp("The shop is closed on Friday.")
print(list(doc.spans["okgraph"]))
"""
    queried, annotated = python("-c", script, cwd=tmp_path / "site").splitlines()
    assert queried.startswith("True") and "'Friday'" in queried and annotated == "[Friday]"
