"""The public calls. Each checks its arguments, loads what they name, asks a subject, and saves."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, submodules=["plots"])
