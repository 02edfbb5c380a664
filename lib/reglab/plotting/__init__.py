"""Panels, the marks drawn on them, and their output as SVG or through matplotlib.

Only `backdrop`, `static_output` and `theme` import matplotlib. The other modules need numpy alone,
so they also run in the browser.
"""
