"""Files of earlier releases, read from the git history."""

import io
import os
import subprocess
import tarfile

from support.prerequisites import REPOSITORY_ROOT, require_program, skip_or_fail

RELEASE_COMMITS = ["884bfda", "e5b8d58"]


def read_released_file(path, commit=RELEASE_COMMITS[0]):
    return _run_git("show", f"{commit}:{path}").decode()


def extract_release(commit, directory):
    """Unpack a release, and return an environment in which Python imports its reglab."""
    archive = _run_git("archive", commit, "lib", "notebooks", "data")
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(directory)
    return os.environ | {"PYTHONPATH": str(directory / "lib")}


def _run_git(*arguments):
    result = subprocess.run(
        [require_program("git"), *arguments], cwd=REPOSITORY_ROOT, capture_output=True
    )
    if result.returncode:
        skip_or_fail(f"git {' '.join(arguments)} failed: {result.stderr.decode()}")
    return result.stdout
