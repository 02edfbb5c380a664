import pytest

from reglab.workflow.opened_file import CHOICES
from reglab.workflow.picking import REMEMBERED
from reglab.workflow.uploaded_file import UPLOADED_FILE


@pytest.fixture(autouse=True)
def reset_kernel_state():
    """Each test starts as in a new kernel, and leaves no file behind for the others."""
    yield
    UPLOADED_FILE.__init__()
    CHOICES.clear()
    REMEMBERED.clear()
