"""Wording and drawing: results as text and HTML, plots, the report and the PDF."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, submodules=["plots"])
