"""The orthographic projection of a three-dimensional box onto a panel.

Cube coordinates map the box to [−½, ½]³. The panel's data coordinates run from 0 to 1.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from reglab.plotting.panel import Panel

# The angles, in degrees, at which the tests check that no labels overlap.
AZIMUTHS = range(-180, 181, 5)
ELEVATIONS = range(0, 61, 5)

# Points reserved around the box for its labels.
_SIDE_MARGIN, _BOTTOM_MARGIN, _TOP_MARGIN = 56, 50, 8


@dataclass(frozen=True)
class Camera:
    """A view of a box in data space.

    Attributes:
        panel: The drawing target; its backdrop calls `view3d.configure_axes`.
        limits: (low, high) for each of the three axes.
        azimuth: The rotation about the third axis in degrees. At 0, the first axis points right.
        elevation: The angle above the floor in degrees.
        height: The box's height relative to its width. At 1, it is a cube.
    """

    panel: Panel
    limits: ArrayLike
    azimuth: float
    elevation: float
    height: float = 0.8

    @cached_property
    def center(self) -> np.ndarray:
        return np.asarray(self.limits, float).mean(axis=1)

    @cached_property
    def spans(self) -> np.ndarray:
        return np.ptp(np.asarray(self.limits, float), axis=1)

    def to_cube(self, points: ArrayLike) -> np.ndarray:
        """Convert `points`, (…, 3), from data coordinates to cube coordinates."""
        return (np.asarray(points, float) - self.center) / self.spans

    def project_points(self, points: ArrayLike) -> np.ndarray:
        """Return the panel coordinates, (…, 2), of `points`, (…, 3), in data coordinates."""
        return self.project_cube_points(self.to_cube(points))

    def project_cube_points(self, cube_points: np.ndarray) -> np.ndarray:
        """Return the panel coordinates, (…, 2), of `cube_points`, (…, 3)."""
        offset = 0, (_BOTTOM_MARGIN - _TOP_MARGIN) / 2
        return (cube_points @ self._projection_matrix + offset) / self.panel.size + 0.5

    @cached_property
    def _projection_matrix(self) -> np.ndarray:
        azimuth, elevation = np.radians([self.azimuth, self.elevation])
        right = np.cos(azimuth), np.sin(azimuth), 0
        up = (
            -np.sin(azimuth) * np.sin(elevation),
            np.cos(azimuth) * np.sin(elevation),
            self.height * np.cos(elevation),
        )
        # Fitting the floor's diagonal makes the scale independent of the azimuth.
        required_size = np.sqrt(2), np.sqrt(2) * np.sin(elevation) + up[2]
        available_size = self.panel.size - (2 * _SIDE_MARGIN, _BOTTOM_MARGIN + _TOP_MARGIN)
        return min(available_size / required_size) * np.column_stack([right, up])
