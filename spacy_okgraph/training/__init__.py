"""How a model is learnt. Only building imports this package, and with it SciPy and gensim."""

from .training import train_model

__all__ = ["train_model"]
