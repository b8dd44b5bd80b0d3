"""The mathematics, figures and tools behind the Agnostic Learning notebooks."""

import lazy_loader

# The public names are in __init__.pyi. Loading each on first use keeps the command and the notebooks quick.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
