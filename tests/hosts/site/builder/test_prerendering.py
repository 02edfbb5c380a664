"""Which frames the build renders, and how it divides them into files."""

import gzip
import json
import random

from reglab.course import figures
from reglab.hosts.site.builder import prerendering
from reglab.hosts.site.builder.prerendering import list_positions, split_into_files


def test_a_numbered_figure_has_every_pair_of_degree_and_lambda():
    scene = figures.get_scene(15)
    degree, lam, switch = (control.default_step for control in scene.controls.values())
    positions = list_positions(scene)
    expected_positions = [[a, b, switch] for a in range(9) for b in range(38)]
    assert sorted(positions) == sorted([*expected_positions, [degree, lam, 1 - switch]])
    assert positions[0] == [degree, lam, switch]


def test_another_figure_has_each_control_from_its_default():
    scene = figures.get_scene("viele_kurven")
    start, *others = list_positions(scene)
    assert len(set(map(tuple, others))) == sum(len(c.values) - 1 for c in scene.controls.values())
    assert all(sum(a != b for a, b in zip(start, other, strict=True)) == 1 for other in others)


def test_files_keep_the_order_and_stay_small():
    rng = random.Random(1)
    frames = [{"slots": [rng.randbytes(rng.randrange(2000)).hex()]} for _ in range(200)]
    files = list(split_into_files(frames))
    assert [frame for file in files for frame in file] == frames
    sizes = [len(gzip.compress(json.dumps(file).encode())) for file in files]
    assert all(abs(size - prerendering.FILE_COMPRESSED_BYTES) < 4000 for size in sizes[:-1])
