"""reglab: the library behind a German course on linear regression.

The public names are listed in `__init__.pyi`. They load on first use, so that the command and the
Jupyter server start without importing pandas and matplotlib.
"""

import sys

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

# The `sys.modules` lookup avoids importing IPython in scripts and in the browser.
if sys.modules.get("IPython") and (_shell := sys.modules["IPython"].get_ipython()):
    from reglab.hosts.jupyter.ipython_hooks import install_hooks as _install_hooks

    _install_hooks(_shell)
