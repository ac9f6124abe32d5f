"""The one place that decides whether a term of the corpus, or a span of new text, is a member of a set."""
