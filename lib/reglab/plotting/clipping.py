"""Clips polylines near their panel, since a very long dashed line stalls any renderer."""

import numpy as np

CLIP_MARGIN = 80  # points outside the panel that a line with `clip_on=False` can reach


def clip_polyline(page_points: np.ndarray, box: tuple[float, ...]) -> tuple[np.ndarray, np.ndarray]:
    """Clip the polyline `page_points`, (n, 2), to `box` plus `CLIP_MARGIN` (Liang–Barsky).

    Returns the remaining vertices, (k, 2), and a mask, (k,), of those that start a subpath.
    Segments with a NaN end point are dropped.
    """
    left, top, width, height = box
    origins = page_points[:-1]
    directions = page_points[1:] - origins

    # A segment is origin + t·direction for t in [0, 1]. Find the range of t inside the box.
    with np.errstate(divide="ignore", invalid="ignore"):
        t_lower = ((left - CLIP_MARGIN, top - CLIP_MARGIN) - origins) / directions
        t_upper = ((left + width + CLIP_MARGIN, top + height + CLIP_MARGIN) - origins) / directions
    t_enter = np.maximum(np.maximum(*np.minimum(t_lower, t_upper).T), 0)
    t_exit = np.minimum(np.minimum(*np.maximum(t_lower, t_upper).T), 1)
    indices = np.flatnonzero(t_enter < t_exit)
    t_ranges = np.stack([t_enter[indices], t_exit[indices]], axis=1)
    end_points = origins[indices, None] + t_ranges[..., None] * directions[indices, None]

    # A segment that continues its predecessor contributes only its second end point.
    starts_subpath = t_ranges[:, 0] > 0
    starts_subpath[:1] = True
    starts_subpath[1:] |= indices[1:] - indices[:-1] > 1
    is_vertex = np.stack([starts_subpath, np.ones_like(starts_subpath)], axis=1)
    return end_points[is_vertex], (is_vertex & (True, False))[is_vertex]
