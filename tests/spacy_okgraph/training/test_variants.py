"""The names of one thing are found, and answers and graphs show it once."""

import json
import random
from dataclasses import replace

import numpy as np
import pytest

from spacy_okgraph import Document, OKGraph
from spacy_okgraph.errors import UnknownTermError
from spacy_okgraph.model.aliases import SURE, things_with_aliases
from spacy_okgraph.seedfile import SeedFile

PEOPLE = ["Ada Lovelace", "Alan Turing", "Grace Hopper", "Edsger Dijkstra", "Barbara Liskov"]
BODIES = {"European Union": "EU", "African Union": "AU", "Arab League": "AL"}
PLACES = ["Sudan", "South Sudan", "Chad", "Niger"]
FIRMS = ["Velden", "Quarn", "Tessick", "Orlow"]
MEANINGS = ["multiple sclerosis", "mass spectrometry"]
SPELLINGS = [("odour", "flavour", "vapour"), ("odor", "flavor", "vapor")]
SENATOR = ["Milo T. Hask", "Milo Hask"]


@pytest.fixture(scope="module")
def kb(tmp_path_factory):
    rng = random.Random(0)

    def document():
        person, (body, short), places = (
            rng.choice(PEOPLE),
            rng.choice(list(BODIES.items())),
            rng.sample(PLACES, 3),
        )
        deeds = [
            "A proof by {} is short.",
            "We read {} at school.",
            "Then {} wrote code.",
            "The prize went to {}.",
        ]
        sentences = [rng.choice(deeds).format(name) for name in (person, person.split()[1], person.split()[1])]
        sentences += [f"They joined the {body} ({short}).", f"The {rng.choice([body, short])} met."]
        sentences += ["Rain fell in {}, {} and {}.".format(*places), f"They went south to {places[0]}."]
        trades = ["A bid for {} is near.", "We shop at {} in May.", "He went to {} and left.", "Then {} met us."]
        firm, (smell, *others) = rng.choice(FIRMS), rng.sample(rng.choice(SPELLINGS), 3)
        sentences += [rng.choice(trades).format(name) for name in (f"{firm} Group", firm, firm)]
        sentences += [f"A sweet {smell} filled it.", *(f"Nobody noticed any {other} there." for other in others)]
        sentences += [rng.choice(["They study {} (MS).", "Papers on {} (MS) abound."]).format(rng.choice(MEANINGS))]
        sentences += [rng.choice(deeds).format(rng.choice(SENATOR))]
        sentences += [f"People such as {rng.choice([person, person.split()[1]])} are famous."]
        return Document(" ".join(sentences))

    return OKGraph.build([document() for _ in range(150)], tmp_path_factory.mktemp("names"), workers=1)


def test_each_person_is_listed_once(kb):
    surnames = [term.text.split()[-1] for term in kb.expand_set(["Ada Lovelace"], k=4)]
    assert sorted(surnames) == ["Dijkstra", "Hopper", "Liskov", "Turing"]


def test_abbreviation_of_a_seed_is_no_answer(kb):
    found = {term.text for term in kb.expand_set(["European Union"], k=20)}
    assert "EU" not in found and len(found & {"African Union", "AU"}) == 1


def test_names_that_are_listed_together_are_two_things(kb):
    assert "South Sudan" in [term.text for term in kb.expand_set(["Sudan", "Chad"], k=2)]


def aliases(kb, term):
    return [alias.text for alias in kb.aliases(term)]


@pytest.mark.parametrize(
    "names",
    [("Ada Lovelace", "Lovelace"), ("European Union", "EU"), ("Quarn Group", "Quarn"), ("odour", "odor"), SENATOR],
)
def test_two_names_of_a_thing_list_each_other(kb, names):
    first, second = names
    assert aliases(kb, first) == [second] and aliases(kb, second) == [first]


def test_a_term_may_have_no_alias_but_must_be_known(kb):
    assert aliases(kb, "Sudan") == aliases(kb, "wrote code") == []
    with pytest.raises(UnknownTermError):
        kb.aliases("Babbage")


def test_a_short_form_of_two_things_does_not_join_them(kb):
    assert sorted(aliases(kb, "MS")) == sorted(MEANINGS) and kb.aliases("MS")[0].score < SURE
    assert aliases(kb, "multiple sclerosis") == ["MS"]


def test_scoreless_variants_of_format_1_join_only_what_is_unambiguous(kb):
    variants = replace(kb.model.variants, values=np.ones_like(kb.model.variants.values))
    things = things_with_aliases(replace(kb.model, variants=variants))
    names = {kb.model.lexicon.texts[term] for thing in things for term in thing}
    assert "EU" in names and names.isdisjoint(["MS", *MEANINGS])


def test_a_graph_has_one_node_for_a_person_under_any_name(kb):
    nodes = {triple.subject for triple in kb.extract_graph(min_score=0)}
    assert [len(nodes & {person, person.split()[1]}) for person in PEOPLE] == [1] * len(PEOPLE)
    assert kb.describe("Lovelace") == kb.describe("Ada Lovelace") and kb.describe("Lovelace").classes


@pytest.mark.parametrize(("seed", "other"), [("Lovelace", "Ada Lovelace"), ("Ada Lovelace", "Lovelace")])
def test_a_seed_names_its_node(kb, seed, other):
    seeds = SeedFile.from_dict({"sets": [{"label": "pioneer", "seeds": [seed], "k": 4}]})
    nodes = {triple.subject for triple in kb.extract_graph(seeds, min_score=0, save=False)}
    assert seed in nodes and other not in nodes


def test_command_lists_aliases_with_evidence(kb, okgraph):
    (found,) = json.loads(okgraph("aliases", kb.store.folder, "EU", "--explain", "--json").out)
    assert found["text"] == "European Union" and "European Union (EU)" in found["explanation"]["evidence"][0]["text"]
