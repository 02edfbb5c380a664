"""Touch input through Chromium's DevTools protocol, which scrolls and drags as a finger does."""

import numpy as np


def swipe(page, start, end):
    session = page.context.new_cdp_session(page)
    for step, (x, y) in enumerate(np.linspace(start, end, 12).tolist()):
        event = {"type": "touchMove" if step else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        session.send("Input.dispatchTouchEvent", event)
        page.evaluate("new Promise(requestAnimationFrame)")
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def scroll_to_center(locator):
    locator.evaluate("el => el.scrollIntoView({block: 'center', behavior: 'instant'})")


def get_point(locator, x_fraction=0.5):
    """Return the viewport coordinates at `x_fraction` of the element's width, at half height."""
    box = locator.bounding_box()
    return box["x"] + x_fraction * box["width"], box["y"] + box["height"] / 2
