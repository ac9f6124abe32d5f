"""What capitals mean, and where a phrase has its head, are learnt from the corpus. Cue files only add to that."""

import re

import pytest

from corpus_store.errors import InputError
from spacy_okgraph.errors import UnknownTermWarning
from spacy_okgraph.hints import BUILT_IN, Hints
from spacy_okgraph.model.cues import AFTER, BEFORE

TOWNS = ["Aurich", "Emden", "Husum", "Plön", "Celle"]
GERMAN = [
    "Der Zug fährt von {0} nach {1}.",
    "Die Fahrt führt durch Orte wie {0}, {1} und {2}.",
    "In {0} steht seit {n} Jahren eine alte Mühle.",
    "Der Bus hält in {0} und in {1}.",
    "Die kleinen Orte liegen bei {0}.",
]
GERMAN_ASIDES = ["Der {0} grüßt den alten {1}.", "Ein junger {0} hilft dem {1} seit {n} Jahren.", "Der {0} schläft."]


def test_german_nouns_are_no_names(build, about, terms):
    trades = ["Bäcker", "Maler", "Fischer", "Lehrer", "Bauer"]
    kb = build(about(TOWNS, frames=GERMAN, asides=GERMAN_ASIDES, others=trades), "de")
    names = kb.model.lexicon.names
    assert all(names[terms(kb, town)].all() for town in TOWNS)
    assert [noun for noun in [*trades, "Orte"] if names[terms(kb, noun)].any()] == []
    assert kb.label_set(TOWNS[:3])[0].text == "Orte"


def test_english_capitals_are_names(kb, terms):
    assert kb.model.lexicon.names[terms(kb, "Monday") + terms(kb, "zinc")].tolist() == [True, False]


@pytest.mark.parametrize(("pattern", "side"), [("{modifier} {head}", AFTER), ("{head} {modifier}", BEFORE)])
def test_the_head_side_is_learnt(build, about, pattern, side):
    heads, modifiers = (
        ["valve", "pump", "gauge", "hose"],
        ["oil", "air", "fuel", "brake", "steam", "water", "gas", "sand"],
    )
    phrases = [pattern.format(head=heads[index % 4], modifier=word) for index, word in enumerate(modifiers)]
    kb = build(about([*heads, *phrases], others=modifiers), tokenizer={"user_dictionary": phrases})
    assert kb.model.head_side == side


@pytest.mark.parametrize("path", sorted(BUILT_IN.glob("*.toml")), ids=lambda path: path.stem)
def test_built_in_cue_files_are_valid(path):
    assert Hints.load(path.stem) != Hints() == Hints.load(path.stem, cues=False)


def test_a_key_of_the_users_file_replaces_the_built_in_one_and_stays_with_the_model(build, about, tmp_path):
    (cues := tmp_path / "cues.toml").write_text('denials = "nope"')
    hints = build(about(TOWNS), corpus={"cues": str(cues)}).model.hints
    assert (hints.denials, hints.is_a) == ("nope", Hints.load("en").is_a)


def test_a_cue_with_a_rare_word_is_used_and_one_that_the_corpus_lacks_is_named(build, about, tmp_path):
    (cues := tmp_path / "cues.toml").write_text('is_a = ["L yclept M", "L hight M"]')
    common = [" ".join(f"w{(7 * n + step) % 900}" for step in range(9)) + "." for n in range(900)]
    with pytest.warns(UnknownTermWarning, match="go unused: 'L hight M'[.]"):
        kb = build([*about(TOWNS), *common, "It is a hamlet yclept Jever."], corpus={"cues": str(cues)})
    labels, _ = kb.model.hypernyms[kb.model.lexicon.readings("Jever")[0]]
    assert "hamlet" in [kb.model.lexicon.texts[label] for label in labels]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('is_a = ["L one two three four five M"]', "at most 4 tokens"),
        ('is_a = ["such as M"]', "must have L at one end"),
        ('separators = ["a b c d"]', "at most 3 tokens"),
        ('endings = [["s"]]', "must be a pair"),
        ('separators = "and"', "separators cannot be"),
        ('isa = ["L like M"]', "isa is no key"),
    ],
)
def test_an_entry_that_could_never_be_used_is_refused(tmp_path, line, message):
    (cues := tmp_path / "cues.toml").write_text(line)
    with pytest.raises(InputError, match=re.escape(message)):
        Hints.load("en", str(cues))
