import json
import subprocess
import sys

import numpy as np
import pytest

from corpus_store.errors import InputError, MissingExtraError
from spacy_okgraph import TaxonomyExpander
from spacy_okgraph.neural.encoder import SentenceEncoder
from spacy_okgraph.neural.loading import load_pretrained
from spacy_okgraph.tasks.set_expansion import FillMaskExpander

MINILM = "sentence-transformers/all-MiniLM-L6-v2"


def test_without_the_extra_the_install_command_is_named(kb, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    load_pretrained.cache_clear()
    with pytest.raises(MissingExtraError, match=r"\[neural\]"):
        SentenceEncoder(MINILM)
    with pytest.raises(MissingExtraError, match="fill_mask needs"):
        kb.expand_set(["Italy"], algorithm="fill_mask")


@pytest.mark.integration
def test_the_defaults_leave_the_extra_unimported():
    code = """
import sys
from spacy_okgraph import OKGraph, TaxonomyExpander
TaxonomyExpander.fit([("a", "b")]).predict(["c"])
sys.exit(bool({"torch", "transformers"} & set(sys.modules)))
"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.integration
def test_vectors_follow_meaning_and_ignore_padding():
    encoder = SentenceEncoder(MINILM)
    _, car, automobile, banana = vectors = encoder(["word " * 900, "car", "automobile", "banana"])
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)
    np.testing.assert_allclose(encoder(["car"])[0], car, atol=1e-5)
    assert car @ automobile > car @ banana + 0.3
    assert encoder([]).shape == (0, 384)


@pytest.mark.integration
def test_an_encoder_places_concepts_and_is_found_again(world, tmp_path):
    edges = [(label, member) for label, members in world.classes.items() for member in members]
    TaxonomyExpander.fit(edges, encoder=MINILM).save(tmp_path / "model")
    answers = TaxonomyExpander.load(tmp_path / "model").predict(["Belgium", "apricot", "aluminium"])
    assert [parents[0].text for parents in answers] == ["country", "fruit", "metal"]


@pytest.mark.integration
def test_a_folder_loads_from_safetensors_alone_and_runs_no_code(tmp_path):
    import torch

    tokenizer, network = load_pretrained(MINILM, "AutoModel", "A sentence encoder")
    for name in "safe", "pickled", "custom":
        tokenizer.save_pretrained(tmp_path / name)
        network.save_pretrained(tmp_path / name)
    expected = SentenceEncoder(MINILM)(["car"])
    np.testing.assert_allclose(SentenceEncoder(tmp_path / "safe")(["car"]), expected, atol=1e-5)

    (tmp_path / "pickled" / "model.safetensors").unlink()
    torch.save(network.state_dict(), tmp_path / "pickled" / "pytorch_model.bin")
    with pytest.raises(InputError, match="safetensors"):
        SentenceEncoder(tmp_path / "pickled")

    config = {"model_type": "own", "auto_map": {"AutoConfig": "own.Config", "AutoModel": "own.Model"}}
    (tmp_path / "custom" / "config.json").write_text(json.dumps(config))
    (tmp_path / "custom" / "own.py").write_text("raise SystemExit('The code ran.')")
    with pytest.raises(InputError, match="custom code"):
        SentenceEncoder(tmp_path / "custom")


@pytest.fixture
def cached_model(tmp_path, monkeypatch):
    """A tiny network, its folder in a Hugging Face cache under the name "some/model", and the conversions asked for.

    The cache answers in place of the hub, though `transformers` believes that it is online.
    """
    import transformers

    repository, commit = tmp_path / "models--some--model", "0" * 40
    folder = repository / "snapshots" / commit
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 8}
    network = transformers.BertModel(transformers.BertConfig(vocab_size=8, **sizes))
    network.config.save_pretrained(folder)
    (repository / "refs").mkdir()
    (repository / "refs" / "main").write_text(commit)
    look_up, conversions = transformers.utils.hub.cached_files, []

    def from_cache(*arguments, **options):
        return look_up(*arguments, **options | {"cache_dir": tmp_path, "local_files_only": True})

    def convert(name, **options):
        conversions.append(name)
        return None, "main", False

    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    monkeypatch.setattr("transformers.modeling_utils.is_offline_mode", lambda: False)
    monkeypatch.setattr("transformers.utils.hub.cached_files", from_cache)
    monkeypatch.setattr("transformers.modeling_utils.auto_conversion", convert)
    monkeypatch.setattr("transformers.AutoTokenizer.from_pretrained", lambda name, **options: None)
    monkeypatch.delenv("DISABLE_SAFETENSORS_CONVERSION", raising=False)
    load_pretrained.cache_clear()
    yield network, folder, conversions
    load_pretrained.cache_clear()


@pytest.mark.integration
@pytest.mark.parametrize("route", ["usual", "index", "config"])
def test_pickled_weights_are_refused_and_nobody_is_asked_to_convert_them(cached_model, route):
    import torch

    network, folder, conversions = cached_model
    file = "adapter_model.bin" if route == "config" else "pytorch_model.bin"
    torch.save(network.state_dict(), folder / file)
    if route == "index":
        index = {"metadata": {}, "weight_map": dict.fromkeys(network.state_dict(), file)}
        (folder / "model.safetensors.index.json").write_text(json.dumps(index))
    if route == "config":
        (folder / "config.json").write_text(json.dumps(network.config.to_dict() | {"transformers_weights": file}))
    with pytest.raises(InputError, match="safetensors"):
        load_pretrained("some/model", "AutoModel", "A sentence encoder")
    assert conversions == []


@pytest.mark.integration
def test_weights_may_be_in_several_files(cached_model):
    network, folder, _ = cached_model
    network.save_pretrained(folder, max_shard_size="1KB")
    assert len(list(folder.glob("*.safetensors"))) > 1
    _, loaded = load_pretrained("some/model", "AutoModel", "A sentence encoder")
    assert loaded.embeddings.word_embeddings.weight.equal(network.embeddings.word_embeddings.weight)


@pytest.mark.integration
def test_fill_mask_completes_a_list(kb, world):
    answers = kb.expand_set(["Italy", "France", "Germany"], k=5, algorithm="fill_mask")
    assert len(answers) == 5 and {term.text for term in answers} < set(world.capitals) - {"Italy"}
    days = kb.expand_set(["Monday", "Tuesday", "Friday"], k=None, algorithm="fill_mask")
    assert {term.text for term in days} == {"Wednesday", "Thursday", "Saturday", "Sunday"}


@pytest.mark.integration
@pytest.mark.parametrize(
    ("settings", "message"), [({"model": MINILM}, "no weights for"), ({"template": "{list}"}, "needs both")]
)
def test_fill_mask_refuses_what_it_cannot_use(kb, settings, message):
    with pytest.raises(InputError, match=message):
        kb.expand_set(["Italy"], algorithm=FillMaskExpander(**settings))
