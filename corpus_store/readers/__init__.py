"""Streaming readers: files, folders and standard input in, documents out."""

from .files import find_files, read_file
from .source import ReadOptions, Source

__all__ = ["ReadOptions", "Source", "find_files", "read_file"]
