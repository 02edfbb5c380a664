"""Writes the service worker, which caches the site for offline use."""

import base64
import hashlib
import json
from pathlib import Path

from reglab.hosts.site.builder.figure_pages import FIGURE_PAGE_DIRECTORY
from reglab.hosts.site.builder.prerendering import FRAME_DIRECTORY_NAME
from reglab.hosts.site.builder.publish import SERVICE_WORKER_NAME, list_files
from reglab.hosts.site.builder.toolchain import compute_fingerprint
from reglab.resources import FRONTEND


def write_service_worker(site_directory: Path) -> None:
    """Write the service worker with the hashes of the files that it caches.

    Notebooks are not cached: they would add 50 % to the size, and few readers download one. Nor
    are prerendered frames, which the cached Python can render, or the pages for other sites.
    """
    hashes = {
        name: integrity_hash
        for name, integrity_hash in compute_integrity_hashes(site_directory).items()
        if not name.endswith(".ipynb")
        and not name.startswith((".", f"{FRAME_DIRECTORY_NAME}/", f"{FIGURE_PAGE_DIRECTORY}/"))
        and name != SERVICE_WORKER_NAME
    }
    hashes_json = json.dumps(hashes, indent=0)
    version = compute_fingerprint(hashes_json.encode())
    constants = f'const VERSION = "{version}";\nconst FILES = {hashes_json};\n\n'
    script = (FRONTEND / "site" / "service-worker.js").read_text(encoding="utf-8")
    (site_directory / SERVICE_WORKER_NAME).write_text(constants + script, encoding="utf-8")


def compute_integrity_hashes(directory: Path) -> dict[str, str]:
    """Return the Subresource Integrity hash of each file below `directory`, by relative path."""
    hashes = {}
    for name in list_files(directory):
        digest = hashlib.sha256((directory / name).read_bytes()).digest()
        hashes[name] = f"sha256-{base64.b64encode(digest).decode()}"
    return hashes
