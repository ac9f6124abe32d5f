import pickle
import subprocess
import sys

import pytest
import spacy


def blank(name, lang="xx", settings=None):
    tokenizer = {"@tokenizers": f"okgraph.{name}.v1", **(settings or {})}
    return spacy.blank(lang, config={"nlp": {"tokenizer": tokenizer}})


def words(doc):
    return [token.text for token in doc]


def test_docs_have_sentences_and_keep_their_whitespace():
    doc = blank("Tokenizer", "en")(" C# is here.  It works\n")
    assert words(doc) == [" ", "C#", "is", "here", ".", " ", "It", "works", "\n"]
    assert [sentence.text for sentence in doc.sents] == [" C# is here.  ", "It works\n"]


@pytest.mark.parametrize(
    ("name", "lang", "settings", "expected"),
    [
        ("Tokenizer", "xx", {"lang": "en", "name": "spacy"}, ["do", "n't"]),
        *(
            pytest.param(*case, marks=pytest.mark.integration)
            for case in [
                ("Tokenizer", "zh", {}, ["北京", "很大"]),
                ("rjieba", "zh", {}, ["北京", "很大"]),
                ("sudachi", "ja", {"mode": "A"}, ["東京", "大学"]),
                ("pythainlp", "th", {}, ["ฉัน", "ไป"]),
                ("kiwi", "ko", {}, ["서울", "은"]),
                ("icu", "xx", {"lang": "km"}, ["ខ្ញុំ", "ទៅ"]),
            ]
        ),
    ],
)
def test_tokenizer_survives_every_round_trip(tmp_path, name, lang, settings, expected):
    nlp = blank(name, lang, settings)
    nlp.to_disk(tmp_path)
    copies = [
        spacy.load(tmp_path),
        blank(name, lang).from_bytes(nlp.to_bytes()),
        pickle.loads(pickle.dumps(nlp)),
    ]
    for copy in [nlp, *copies]:
        assert words(copy("".join(expected))) == expected


SPAWN = """
import multiprocessing, sys, spacy

multiprocessing.set_start_method("spawn")
nlp = spacy.load(sys.argv[1])
texts = [f"他在量子猫咪科技工作{n}年。很好。" for n in range(20)]
serial = [doc.to_json() for doc in nlp.pipe(texts)]
assert [doc.to_json() for doc in nlp.pipe(texts, n_process=2, batch_size=5)] == serial
assert nlp(texts[0])[2].text == "量子猫咪科技"
"""


@pytest.mark.integration
def test_saved_pipeline_runs_in_spawned_workers_without_its_dictionary_file(tmp_path):
    dictionary = tmp_path / "words.txt"
    dictionary.write_text("量子猫咪科技\n", "utf-8")
    blank("rjieba", "zh", {"user_dictionary": str(dictionary)}).to_disk(tmp_path / "nlp")
    dictionary.unlink()
    subprocess.run([sys.executable, "-c", SPAWN, tmp_path / "nlp"], check=True)
