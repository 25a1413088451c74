"""Simulate, solve, check and calibrate dice golf games.

`__init__.pyi` lists the whole public API. Each name loads on first use, so that importing the package is quick.
"""

import lazy_loader

from quickplay_sim.version import VERSION

__version__ = VERSION
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
