"""Polling for a state that raises no event."""

import time

TIMEOUT_SECONDS = 60  # generous, because a loaded machine must not fail a test
POLL_INTERVAL_SECONDS = 0.05


def wait_until(condition, timeout_seconds=TIMEOUT_SECONDS):
    """Return the first truthy result of `condition()`, or raise TimeoutError."""
    deadline = time.monotonic() + timeout_seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"{condition} still returned {result!r} after {timeout_seconds} s")
        time.sleep(POLL_INTERVAL_SECONDS)
    return result
