"""Shared links store positions, so each control keeps its index, its steps and its default.

released_controls.json was generated with the code of commit e5b8d58. It lists each figure's
controls as [name, index into "value_lists", default step]. The points control has the list null.
"""

import json
from pathlib import Path

import pytest

from reglab.course.figures import get_scene

RELEASED = json.loads(Path(__file__).with_name("released_controls.json").read_bytes())


@pytest.mark.parametrize("figure", RELEASED["figures"], ids=lambda figure: str(figure[0]))
def test_a_released_position_selects_the_same_values(figure):
    figure_name, released_controls = figure
    controls = get_scene(figure_name).controls
    for index, (name, list_index, default_step) in enumerate(released_controls):
        assert list(controls)[index] == name
        assert controls[name].default_step == default_step
        expected = RELEASED["value_lists"][list_index] or []
        assert [controls[name].decode_step(step) for step in range(len(expected))] == expected
