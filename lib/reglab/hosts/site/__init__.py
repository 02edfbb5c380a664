"""The course as a static website.

`builder` turns the notebooks into static files. `browser` is shipped with them, runs in Pyodide,
and must not import `builder`.
"""
