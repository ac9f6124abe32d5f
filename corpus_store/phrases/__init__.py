"""Phrases mined from n-gram counts."""

from .cohesion import PhraseSettings
from .mining import PhrasedCorpus, mine_phrases

__all__ = ["PhraseSettings", "PhrasedCorpus", "mine_phrases"]
