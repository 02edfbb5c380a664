"""The Jupyter host: widgets for figures and cards, the server, and a student's work directory."""
