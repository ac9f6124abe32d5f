"""Relation expansion by vector offset."""

from dataclasses import dataclass

import numpy as np

from ... import registry
from ...model import Model
from ..set_expansion.neighbourhood import Signals
from .columns import Column, ColumnExpander, offset_fit


@registry.relation_expanders.register("offset")
@dataclass(frozen=True)
class OffsetExpander(ColumnExpander):
    """Expands each column as a set, and pairs its terms by the seeds' mean of tail minus head."""

    cutoff: float = 0.6

    def signals(self, model: Model, heads: Column, tails: Column) -> Signals:
        fit = offset_fit(heads, tails)
        return {"offset": fit, "tail": np.broadcast_to(np.sqrt(tails.membership), fit.shape)}
