import json

from reglab.notebook_io import checksums
from support.course_files import NOTEBOOK_PATHS
from support.releases import read_released_file

FORMAT_1_NAMES = [path.name for path in NOTEBOOK_PATHS[:9]]


def test_format_1_checksums_match_the_release():
    notebooks = {
        name: json.loads(read_released_file(f"notebooks/{name}")) for name in FORMAT_1_NAMES
    }
    expected = {
        name: checksums.compute_cell_checksums(notebook) for name, notebook in notebooks.items()
    }
    assert json.loads(checksums.FORMAT_1_CHECKSUMS_PATH.read_bytes()) == expected
