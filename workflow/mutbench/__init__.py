"""Representations of somatic mutations, and the models and clusterers that put them to the test."""

import lazy_loader

__version__ = "0.1.0"

# The public names are in __init__.pyi. Each loads its module on first use, so that planning imports nothing heavy.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
