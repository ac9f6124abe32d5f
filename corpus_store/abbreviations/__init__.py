"""Abbreviations that a text defines, as in "European Union (EU)"."""

from .corpus import Abbreviation, defined_abbreviations
from .definitions import Definition, find_definitions

__all__ = ["Abbreviation", "Definition", "defined_abbreviations", "find_definitions"]
