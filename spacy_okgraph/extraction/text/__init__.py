"""New text as arrays of words, cut as the corpus was."""
