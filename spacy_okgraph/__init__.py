"""Sets, relations and a knowledge graph from raw text.

Names are imported on first use: spaCy imports this package for every pipeline that it creates.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
