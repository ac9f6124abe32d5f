"""Convert what `okgraph_sets` saved in format 1: a list of members for each set, and the contexts of each member."""

from typing import Any

import numpy as np

from corpus_store.counting import pack
from corpus_store.tokenizers import TokenizerSpec

from ..extraction.classes.spans.contexts import ContextSpace
from ..extraction.classes.spans.senses import Senses
from ..extraction.classes.spans.vocabulary import BEYOND, Entries, Vocabulary
from ..extraction.classes.tagger import LearntSet, Tagger
from ..extraction.classes.terms.membership import MIN_CHANCE
from .gazetteer import Gazetteer
from .saving import from_state, to_state


def from_format_1(state: dict[str, Any]) -> dict[str, Any]:
    """Make a fixed set of each. Its rows are the members, the phrases that hid them, and the words of the contexts."""
    known, space = from_state(Gazetteer, state["gazetteer"]), from_state(ContextSpace, state["space"])
    labels = list(dict.fromkeys(each["label"] for each in state["sets"]))
    sets = np.array([labels.index(state["sets"][group]["label"]) for group in known.groups], np.int64)
    texts = ["", "", *dict.fromkeys([*known.names, *known.hiding, *space.rows])]
    rows = {text: row for row, text in enumerate(texts)}
    members = np.array([rows[name] for name in known.names], np.int64)
    chances = np.zeros((len(texts), len(labels)), np.float32)
    np.maximum.at(chances, (members, sets), state["memberships"].clip(min=MIN_CHANCE))
    is_content = np.array([text not in space.rows or space.is_content[space.rows[text]] for text in texts])
    is_name = np.array([text != text.lower() for text in texts]) & is_content
    entries = Entries(texts, chances.max(axis=1), is_name, is_content, ~is_content)
    owners = np.append(np.arange(BEYOND + 1, len(texts)), members[known.members])
    hypernyms = {each["label"]: each["hypernyms"] for each in state["sets"]}
    learnt = []
    for index, label in enumerate(labels):
        own = [
            (form, known.names[m]) for form, m in zip(known.spellings, known.members, strict=True) if sets[m] == index
        ]
        learnt.append(
            LearntSet(label, hypernyms[label], 1.0, True, [form for form, _ in own], [name for _, name in own])
        )
    tagger = Tagger(
        from_state(TokenizerSpec, state["tokenizer"]),
        learnt,
        Vocabulary.build(entries, [*texts[BEYOND + 1 :], *known.spellings], owners, known.spellings),
        chances.astype(np.float16),
        is_hiding=np.isin(np.arange(len(texts)), [rows[phrase] for phrase in known.hiding]),
        senses=Senses.of(space, pack(members, sets), state["priors"], state["weights"]),
        tables=None,
    )
    fixed = [{"label": each.label, "seeds": list(dict.fromkeys(each.names)), "k": 0} for each in learnt]
    return {"tagger": to_state(tagger), "entries": fixed}
