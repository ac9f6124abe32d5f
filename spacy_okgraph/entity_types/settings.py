"""What can be set about an entity typer."""

from dataclasses import dataclass

from corpus_store.errors import InputError

LEVELS = ("characters", "words", "subwords", "contexts", "description", "links")
THRESHOLD = 0.4
"""The score from which a type is chosen. The best F1 is near a threshold of half that F1."""


@dataclass(frozen=True)
class TyperSettings:
    """The defaults serve ten examples a type as well as thousands."""

    levels: tuple[str, ...] = LEVELS
    """The levels to learn from, as far as the examples and the knowledge base provide them."""
    ridge_penalty: float = 1.0
    """The L2 penalty of each level's linear model, whose rows of features have length 1."""
    network_penalty: float = 35.0
    """The L2 penalty of the network that sees all types at once, against the sum of the examples' losses."""
    epochs: int = 10
    """The least number of passes that the networks make. Few examples get more."""
    seed: int = 0

    def __post_init__(self) -> None:
        if isinstance(self.levels, str) or not self.levels or not set(self.levels) <= set(LEVELS):
            raise InputError(f"levels must list some of {', '.join(LEVELS)}, not {self.levels!r}.")
        for name in ("ridge_penalty", "network_penalty", "epochs"):
            if not getattr(self, name) > 0:
                raise InputError(f"{name} must be above 0, not {getattr(self, name)!r}.")
