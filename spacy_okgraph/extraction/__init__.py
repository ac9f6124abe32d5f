"""Learning from a whole seed file, and reading new text with what was learnt. Nothing here needs a spaCy pipeline."""
