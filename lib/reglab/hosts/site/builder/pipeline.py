"""The steps from the notebooks to a finished site."""

import shutil
from collections.abc import Mapping
from pathlib import Path

import nbformat

from reglab.course.outline import locate_tasks
from reglab.hosts.site.browser.page_names import START_NOTEBOOK_STEM
from reglab.hosts.site.builder.book import write_pages
from reglab.hosts.site.builder.bundle import bundle_frontend
from reglab.hosts.site.builder.embedding import embed_outputs
from reglab.hosts.site.builder.live_cards import mark_live_cards
from reglab.hosts.site.builder.notebook_runs import is_course_notebook, update_outputs
from reglab.hosts.site.builder.notices import collect_licence_notices
from reglab.hosts.site.builder.offline import compute_integrity_hashes, write_service_worker
from reglab.hosts.site.builder.prerendering import prerender_figures
from reglab.hosts.site.builder.published_data import report_published_data
from reglab.hosts.site.builder.result_cache import prune_results
from reglab.hosts.site.builder.runtime import pack_runtime
from reglab.hosts.site.builder.start_page import insert_opening_figure
from reglab.hosts.site.builder.theme_styles import minify_theme_styles
from reglab.hosts.site.builder.toolchain import compute_fingerprint
from reglab.notebook_io.originals import read_original

IMAGE_SUFFIXES = {".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp"}
TEXT_SUFFIXES = {".css", ".html", ".js", ".txt"}
UNUSED_SPHINX_OUTPUTS = [".buildinfo", "objects.inv", "_sources", "_static/**/*.map"]


def build_site(source_files: Mapping[Path, Path], work_directory: Path, use_cache: bool) -> Path:
    """Build the site in a subdirectory of `work_directory`, return it, and print the progress.

    `source_files` maps each relative path in the course to the file that provides it. Unless
    `use_cache`, unchanged notebooks are executed too. Raises `InvalidValueError` if a notebook, a
    download or a tool fails.
    """
    prune_results()
    site_directory = work_directory / "site"
    sphinx_directory = work_directory / "source"
    package_root = work_directory / "course"
    for directory in (site_directory / "notebooks", sphinx_directory):
        directory.mkdir(parents=True)
    paths = _copy_sources(source_files, site_directory / "notebooks", sphinx_directory)
    notebooks = {stem: nbformat.read(path, as_version=4) for stem, path in paths.items()}
    insert_opening_figure(notebooks[START_NOTEBOOK_STEM])

    print("Python für den Browser wird gepackt. Beim ersten Mal wird es dazu heruntergeladen.")
    asset_directory_name = _write_assets(site_directory, package_root)

    update_outputs({paths[stem]: notebooks[stem] for stem in paths}, source_files, use_cache)
    report_published_data(notebooks)
    mark_live_cards(notebooks.values(), locate_tasks(site_directory / "notebooks"), package_root)
    prerender_figures(notebooks.values(), site_directory, package_root)
    for stem, notebook in notebooks.items():
        for cell_source, error in embed_outputs(notebook, site_directory):
            if error or not is_course_notebook(paths[stem]):
                last_line = cell_source.strip().splitlines()[-1]
                print(f"In „{stem}“ nur als Standbild: {last_line} {error}")

    print("Die Seiten werden gesetzt.")
    if warnings := write_pages(notebooks, sphinx_directory, site_directory, asset_directory_name):
        print(warnings.strip())
    _finalize_site(site_directory)
    return site_directory


def _copy_sources(
    source_files: Mapping[Path, Path], download_directory: Path, sphinx_directory: Path
) -> dict[str, Path]:
    """Copy the images and the notebook downloads, and return each notebook's source by stem."""
    notebook_paths = {}
    for relative_path, path in source_files.items():
        if relative_path.suffix.lower() in IMAGE_SUFFIXES:
            target = sphinx_directory / relative_path  # Sphinx publishes it if a page shows it
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, target)
        elif relative_path.suffix == ".ipynb" and len(relative_path.parts) > 1:
            print(f"„{relative_path}“ liegt in einem Unterordner und bekommt keine Seite.")
        elif relative_path.suffix == ".ipynb":
            (download_directory / relative_path).write_bytes(read_original(path))
            notebook_paths[relative_path.stem] = path
    return notebook_paths


def _write_assets(site_directory: Path, package_root: Path) -> str:
    """Write Python and the scripts to a directory that is named by their hash; return its name."""
    directory = site_directory / "live"
    directory.mkdir()
    pack_runtime(package_root, directory)
    bundle_frontend(directory)
    name = f"live-{compute_fingerprint(repr(compute_integrity_hashes(directory)).encode())}"
    directory.rename(site_directory / name)
    return name


def _finalize_site(site_directory: Path) -> None:
    for pattern in UNUSED_SPHINX_OUTPUTS:
        for path in list(site_directory.glob(pattern)):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
    minify_theme_styles(site_directory)
    # The byte order mark declares the encoding, which a server may not do.
    (site_directory / "lizenzen.txt").write_text(collect_licence_notices(), encoding="utf-8-sig")
    # Git may convert CRLF, and the files would then fail the service worker's integrity check.
    for path in site_directory.rglob("*"):
        if path.suffix in TEXT_SUFFIXES and b"\r\n" in (content := path.read_bytes()):
            path.write_bytes(content.replace(b"\r\n", b"\n"))
    write_service_worker(site_directory)
    (site_directory / ".nojekyll").touch()  # without it, GitHub Pages omits _static
