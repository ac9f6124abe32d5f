"""Tokenizers for every language. Neither spaCy nor a segmenter is imported until one is loaded."""

from .scripts import check_script
from .segmenter import Segmenter
from .spec import TokenizerSpec
from .tokenizer import Tokenizer

__all__ = ["Segmenter", "Tokenizer", "TokenizerSpec", "check_script"]
