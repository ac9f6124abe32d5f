"""The forms of one phrase: "Marfan syndrome" and "Marfan Syndrome", "heart attack" and "heart attacks"."""

import numpy as np

from corpus_store.vocabulary import Shape

from ..inflections import NAME_PRIOR, NOUN_PRIOR, citation_forms
from ..text import Text
from ..units import commonest
from ..usage import Comparison
from ..variants import same_case_forms
from .mining import Phrases


def phrase_names(text: Text, names: np.ndarray) -> np.ndarray:
    """Extend `names` to the phrases. One is a name if it is written like one, and is no mere adjective and noun."""
    units, is_name = text.units, names.tolist()
    is_small = ((units.shapes == Shape.LOWER) & ~units.function).tolist()
    found = [
        any(is_name[part] for part in parts) or not any(is_small[part] for part in parts)
        for parts in units.parts[len(names) :]
    ]
    return np.append(names, (units.shapes[len(names) :] == Shape.CAPITAL) & np.array(found, bool))


def merge_phrase_forms(text: Text, phrases: Phrases, lemmas: np.ndarray, names: np.ndarray) -> np.ndarray:
    """Extend the words' `lemmas` to the phrases. One that is also written as a word joins that word's forms."""
    units, forms = text.units, same_case_forms(text)
    counts = text.form_counts(forms)
    members = forms[phrases.units]
    usual = members[commonest(phrases.patterns, counts[members])]
    pairs = np.unique(np.column_stack([members, usual])[members != usual], axis=0)
    is_inflected = units.keys[pairs[:, 0]] != units.keys[pairs[:, 1]]
    is_inflected_name = is_inflected & names[pairs].all(axis=1)
    priors = np.where(is_inflected_name, NAME_PRIOR, NOUN_PRIOR)
    pairs = pairs[
        Comparison(text, forms, pairs).are_alike(
            is_inflected.astype(int) + is_inflected_name, priors, is_inflected_name
        )
    ]

    cited = citation_forms(text, forms, names, pairs)[forms]
    words = np.flatnonzero(text.counts()[: len(lemmas)])
    joins = np.arange(len(units), dtype=np.int32)
    joins[cited[words]] = lemmas[words]
    return np.append(lemmas, joins[cited[len(lemmas) :]])
