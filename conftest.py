"""nbval's kernels run in notebooks/, and must not see the answers that a developer gave there."""

import os

os.environ["REGLAB_PROGRESS"] = "off"
