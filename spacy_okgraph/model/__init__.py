"""What training derives from a corpus. Reading it needs NumPy alone."""

from .model import Model

__all__ = ["Model"]
