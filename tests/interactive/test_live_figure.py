import gc
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reglab.course import figures
from reglab.interactive.controls import create_lam_slider, create_range
from reglab.interactive.frame_renderer import FrameRenderer

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


@settings(derandomize=True, max_examples=50)
@given(st.floats(0, 1e6))
def test_any_lam_in_range_is_inserted_as_a_sorted_step(lam):
    control = create_lam_slider().replace_default(lam)
    assert control.values[control.default_step] == lam
    assert list(control.values) == sorted(set(control.values))
    assert len(control.texts) == len(control.values)


def test_steps_have_no_rounding_error():
    assert create_range(-0.1, 0.3, 0.1) == (-0.1, 0, 0.1, 0.2, 0.3)


def test_300_frames_leak_no_memory():
    renderer = FrameRenderer(figures.get_scene(15))

    def measure_memory_after(lams):
        for lam in lams:
            renderer.render_frame(renderer.scene.defaults | {"lam": lam})
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    before, after = measure_memory_after(range(1, 30)), measure_memory_after(range(30, 330))
    tracemalloc.stop()
    assert after - before < 100_000
