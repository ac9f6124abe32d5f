"""Phrases, mined from n-gram counts and joined into single units."""
