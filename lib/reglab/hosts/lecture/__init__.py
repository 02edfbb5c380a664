"""The lecture view: full-screen pages for a projector, served without a Jupyter kernel."""
