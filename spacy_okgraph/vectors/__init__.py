"""Vectors in other tools' formats: reading theirs, and writing ours."""
