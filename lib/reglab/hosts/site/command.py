"""The command `reglab site`."""

import contextlib
import tempfile
import webbrowser
from pathlib import Path

from reglab.errors import InvalidValueError
from reglab.files import create_writable_directory, create_write_error
from reglab.hosts.site.builder import publish
from reglab.hosts.site.builder.scorm import create_package_files
from reglab.hosts.site.builder.toolchain import find_node
from reglab.hosts.site.preview_server import create_preview_server
from reglab.notebook_io.originals import collect_originals
lazy from reglab.hosts.site.builder.pipeline import build_site  # Sphinx takes seconds to import


def run_site_command(
    output_directory: Path,
    lecturer_directory: Path | None,
    create_archive: bool,
    port: int | None,
    open_browser: bool,
    use_cache: bool = True,
) -> None:
    """Build the website into `output_directory`, and serve it if `port` is not None.

    Args:
        lecturer_directory: Holds notebooks that replace or extend those of the course.
        create_archive: Also write a SCORM package beside `output_directory`.
        use_cache: Reuse the outputs of notebooks that are unchanged since an earlier build.

    Raises:
        InvalidValueError: If an argument is unusable, or the build fails.
    """
    with contextlib.ExitStack() as stack:
        server = None
        if port is not None:  # bound first, so that a port in use is reported before the build
            server = stack.enter_context(create_preview_server(output_directory, port))
        try:
            _build_and_publish(output_directory, lecturer_directory, create_archive, use_cache)
        except OSError as error:
            raise create_write_error(Path(error.filename or output_directory), error) from None
        if server is None:
            print("Legen Sie den Inhalt des Ordners auf einen Webserver. Zum Ansehen: --serve")
            return
        url = f"http://127.0.0.1:{server.server_port}/"
        print(f"Sie läuft unter dieser Adresse, bis Sie Strg+C drücken:\n\n    {url}\n")
        if open_browser:
            webbrowser.open(url)
        with contextlib.suppress(KeyboardInterrupt):
            server.serve_forever()


def _build_and_publish(
    output_directory: Path, lecturer_directory: Path | None, create_archive: bool, use_cache: bool
) -> None:
    # All that can be checked in advance is, because the build takes minutes.
    find_node()
    source_files = collect_originals(lecturer_directory, output_directory)
    if lecturer_directory and not any(lecturer_directory.glob("*.ipynb")):
        raise InvalidValueError(f"In „{lecturer_directory}“ liegt kein Notebook.")
    archive_path = Path(f"{output_directory.resolve()}.zip")
    if create_archive:
        publish.check_archive_overwritable(archive_path)
    create_writable_directory(output_directory)
    publish.check_overwritable(output_directory, ["index.html"])

    with tempfile.TemporaryDirectory() as work_directory:
        site_directory = build_site(source_files, Path(work_directory), use_cache)
        publish.publish_site(site_directory, output_directory)
        print(f"Die Website liegt in {output_directory.resolve()}")
        if create_archive:
            package_files = create_package_files(site_directory)
            publish.write_archive(site_directory, archive_path, package_files)
            print(f"Für Moodle, als Lernpaket (SCORM 1.2): {archive_path}")
