"""Sets, relations and a knowledge graph from raw text."""
