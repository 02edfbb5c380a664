"""Interactive figures, independent of the host: a scene, its controls and its frames."""
