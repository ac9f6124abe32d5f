"""From the stored tokens to terms: whole words and phrases, each with all its spellings."""

from .finding import Terms, find_terms

__all__ = ["Terms", "find_terms"]
