"""The part of the website that runs in Pyodide, on Python 3.14 with numpy."""
