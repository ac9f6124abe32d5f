"""Raw text in, a SQLite store of sentences, tokens and phrases out."""
