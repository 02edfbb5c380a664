"""Reads a task's plot as a student does: the markers' positions against the tick labels."""

from xml.etree.ElementTree import fromstring

import numpy as np


def parse_series(svg):
    """Return {name: (x, y)} in data units. A series without a label has the name None."""
    root = fromstring(svg)

    def read_coordinates(markers, axis, size_attribute):
        ticks = root.find(f"*[@class='{axis}-ticks']")
        positions = [float(tick.get(axis)) for tick in ticks]
        scale = np.polyfit(positions, [float(tick.text.replace("−", "-")) for tick in ticks], 1)
        centers = [float(m.get(axis)) + float(m.get(size_attribute)) / 2 for m in markers]
        assert min(positions) <= min(centers) and max(centers) <= max(positions)
        values = np.polyval(scale, centers)
        assert np.allclose(values, values.round(), rtol=0, atol=abs(scale[0]) / 4)
        return values.round()

    series = {}
    for group in root.iterfind("*[@class='series']"):
        markers = group.findall("{*}rect")
        series[group.findtext("{*}text")] = (
            read_coordinates(markers, "x", "width"),
            read_coordinates(markers, "y", "height"),
        )
    return series
