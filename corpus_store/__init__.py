"""Raw text in, a SQLite store of sentences and tokens out.

Names are imported on first use, so that reading a store does not load what writing one needs.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
