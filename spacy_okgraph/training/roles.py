"""Measure how terms are used."""

import numpy as np

from ..model.concordance import Concordance
from ..model.lexicon import Lexicon
from ..model.roles import Roles
from ..model.rows import Rows
from .indexing import stretches


def measure_roles(lexicon: Lexicon, concordance: Concordance, hypernyms: Rows) -> Roles:
    size, sequence = len(lexicon), concordance.sequence
    as_label = np.bincount(hypernyms.columns, hypernyms.values.clip(max=1), size)
    running_on = np.zeros(size)
    for start, end in stretches(concordance):
        running_on += np.bincount(sequence[start:end][lexicon.content[sequence[start + 1 : end + 1]]], minlength=size)
    naming, modifying = (as_label + 0.2) / (lexicon.counts + 20), (running_on + 1) / (lexicon.counts + 2)
    return Roles(naming.astype(np.float32), modifying.astype(np.float16))
