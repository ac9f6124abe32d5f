import pickle
import shutil

import pytest
import spacy

from spacy_okgraph import Document, OKGraph
from spacy_okgraph.extraction.classes import tagger

COUNTRIES = {"label": "COUNTRY", "seeds": ["Italy", "France", "Germany"]}
TEXTS = [
    "Patients were treated with quibblomycin for 3 days.",
    "Shares of Wumpix Inc rose. Nobody had seen the garden.",
    "",
    "The chairman, Clara Wibblen, declined to comment",
]


def marks(doc):
    return [(span.text, span.label_) for span in doc.spans["okgraph"]]


def scored(doc):
    return [*zip(marks(doc), doc.spans["okgraph"].attrs["scores"], strict=True)]


@pytest.fixture(scope="module")
def nlp(journal, tagging):
    return tagging(journal.path, journal.sets)


def test_marks_names_that_the_corpus_never_held(nlp):
    assert [marks(doc) for doc in nlp.pipe(TEXTS)] == [
        [("quibblomycin", "DRUG")],
        [("Wumpix Inc", "FIRM")],
        [],
        [("Clara Wibblen", "PERSON")],
    ]


def test_an_abbreviation_follows_its_long_form_within_one_document(nlp):
    texts = ["A dose of quibblomycin (QBM) was given. The QBM is ready.", "The QBM is ready."]
    defined, other = map(scored, nlp.pipe(texts))
    assert [mark for mark, _ in defined] == [("quibblomycin", "DRUG"), ("QBM", "DRUG"), ("QBM", "DRUG")]
    assert len({score for _, score in defined}) == 1 and other == []


def test_an_abbreviation_of_something_else_is_not_marked(nlp):
    assert marks(nlp("The quiet busy market (QBM) was empty. Shares of QBM rose on the news.")) == []


def test_a_surname_follows_its_full_name(nlp):
    doc = nlp("Clara Wibblen told reporters that the road is busy. Shares of Wibblen rose on the news.")
    assert marks(doc) == [("Clara Wibblen", "PERSON"), ("Wibblen", "PERSON")]


def test_a_rejected_term_is_never_marked(journal, tagging):
    drug = journal.classes["drug"][9]
    nlp = tagging(journal.path, [journal.sets[0] | {"reject": [drug, "quibblomycin"]}])
    text = " ".join(f"Patients were treated with {name} for 3 days." for name in (drug, "quibblomycin", "wibblomycin"))
    assert marks(nlp(text)) == [("wibblomycin", "DRUG")]


def test_a_fixed_set_marks_no_new_name(journal, tagging):
    seed = journal.sets[0]["seeds"][0]
    nlp = tagging(journal.path, [journal.sets[0] | {"k": 0}])
    assert marks(nlp(f"The trial compared {seed} with quibblomycin in 9 patients.")) == [(seed, "DRUG")]


def test_scores_depend_neither_on_the_batch_nor_on_the_blocks(nlp, monkeypatch):
    texts = [*TEXTS, " ".join(TEXTS * 9)]
    alone = [scored(nlp(text)) for text in texts]
    monkeypatch.setattr(tagger, "BLOCK", 50)
    for found, expected in zip(map(scored, nlp.pipe(texts)), alone, strict=True):
        assert [mark for mark, _ in found] == [mark for mark, _ in expected]
        assert [score for _, score in found] == pytest.approx([score for _, score in expected], abs=2e-4)


def test_a_threshold_only_filters(nlp, journal):
    text, sets = " ".join(TEXTS), spacy.blank("en").add_pipe("okgraph_sets", config={"threshold": 0.0})
    sets.from_bytes(nlp.get_pipe("okgraph_sets").to_bytes())
    least = nlp.get_pipe("okgraph_sets").threshold
    assert [each for each in scored(sets.nlp(text)) if each[1] >= least] == scored(nlp(text))


def test_sets_that_are_not_yet_learnt_outlive_their_knowledge_base(kb_copy, tagging):
    nlp = tagging(kb_copy, [COUNTRIES])
    shutil.rmtree(kb_copy)
    assert marks(pickle.loads(pickle.dumps(nlp))("Exports from Kenya grew.")) == [("Kenya", "COUNTRY")]


def test_a_set_added_after_loading_is_learnt_with_the_others(kb_path, tagging, tmp_path):
    entries = [
        COUNTRIES,
        {"label": "METAL", "seeds": ["iron"], "k": 3},
        {"label": "IBERIA", "seeds": ["Spain"], "k": 0},
    ]
    tagging(kb_path, entries[:2]).to_disk(tmp_path)
    loaded = spacy.load(tmp_path).get_pipe("okgraph_sets")
    loaded.add_set(**entries[2])
    assert loaded.patterns == tagging(kb_path, entries).get_pipe("okgraph_sets").patterns
    assert marks(loaded.nlp("We compared Spain and Kenya.")) == [("Spain", "IBERIA"), ("Kenya", "COUNTRY")]


@pytest.fixture(scope="module")
def countries(kb_path, tagging):
    more = {"accept": ["St. Kitts & Nevis", "Côte d'Ivoire"], "aliases": [["Hellas", "Greece"]]}
    return tagging(kb_path, [COUNTRIES | more])


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Exports from St. Kitts & Nevis and CÔTE D’IVOIRE grew.", ["St. Kitts & Nevis", "CÔTE D’IVOIRE"]),
        ("Exports from Guinea - Bissau to Hellas grew.", ["Guinea - Bissau", "Hellas"]),
        ("The Government Of Spain Signed A Treaty", ["Spain"]),
        ("exports from spain to new zealand grew", ["spain", "new zealand"]),
        ("We flew to spain.", []),
        ('"Exports are rising in Spain," she said.', ["Spain"]),
        ("We flew to <b>Spain</b> at noon.", ["Spain"]),
    ],
)
def test_members_are_found_as_people_type_them(countries, text, found):
    doc = countries(text)
    assert [span.text for span in doc.spans["okgraph"]] == found and doc.text == text


def test_tokens_that_entities_rely_on_are_not_split(countries):
    doc = countries.make_doc("We flew to <b>Spain</b> at noon.")
    doc.set_ents([doc.char_span(0, 2, "WHO")])
    assert len(countries(doc)) == len(countries.make_doc(doc.text))


def test_a_pattern_has_the_main_name_of_its_member(countries):
    assert {"label": "COUNTRY", "pattern": "Greece", "id": "Hellas"} in countries.get_pipe("okgraph_sets").patterns


def test_a_title_does_not_make_another_name(tmp_path, tagging):
    names = ["Velden", "Quarn", "Tessick", "Orlow"]
    frames = ["But Mr {} denied it.", "We asked Mr {} about the plan.", "A letter from {} came.", "Then Mr {} left."]
    texts = [f"{frame.format(name)} It was day {day}." for day in range(9) for frame in frames for name in names]
    OKGraph.build(map(Document, texts), tmp_path / "kb", workers=1)
    nlp = tagging(tmp_path / "kb", [{"label": "X", "seeds": names, "k": 0}])
    assert [text.removeprefix("Mr ") for text, _ in marks(nlp("We met Mr Quarn and Orlow Smith."))] == ["Quarn"]
