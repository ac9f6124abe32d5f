"""Which terms of the corpus belong to each set."""
