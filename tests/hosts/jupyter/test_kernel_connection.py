"""Frames do not change the kernel's status in JupyterLab, and everything else still does."""

from reglab.course import figures
from support.jupyterlab import IS_KERNEL_IDLE, KERNEL, execute_in_kernel
from support.live_figure import assert_displays_frame, locate_control

RIDGE = figures.get_scene(15)
RECORD_STATUSES = f"""() => {{
    window.requests = new Map();
    {KERNEL}.anyMessage.connect((_, {{ msg, direction }}) => {{
        if (direction === "send") {{
            const isFrame = Boolean(msg.content.data?.content?.positions);
            requests.set(msg.header.msg_id, {{ isFrame, statuses: [] }});
        }} else if (msg.header.msg_type === "status") {{
            requests.get(msg.parent_header.msg_id)?.statuses.push(msg.content.execution_state);
        }}
    }});
}}"""
GET_COMPLETED_STATUSES = """isFrame => [...requests.values()]
    .filter(request => request.isFrame === isFrame && request.statuses.includes("idle"))
    .map(request => request.statuses.join())"""


def test_only_frame_requests_omit_the_busy_status(page, run_cells):
    run_cells("reglab.figure(15)")
    figure = page.locator(".reglab-figure")
    assert_displays_frame(figure, RIDGE)
    page.evaluate(RECORD_STATUSES)
    locate_control(figure, RIDGE.controls["degree"]).press("Home")
    locate_control(figure, RIDGE.controls["lam"]).press("Home")
    assert_displays_frame(figure, RIDGE, degree=1, lam=0)
    assert execute_in_kernel(page, """print('"reglab_frame_request":true')""")
    page.wait_for_function(IS_KERNEL_IDLE)
    assert set(page.evaluate(GET_COMPLETED_STATUSES, True)) == {"idle"}
    assert set(page.evaluate(GET_COMPLETED_STATUSES, False)) == {"busy,idle"}
