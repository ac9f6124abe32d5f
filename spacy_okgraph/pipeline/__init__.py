"""The spaCy components. spaCy finds them through `factories`, which imports each only on demand."""
