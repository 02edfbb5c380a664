"""A small LMS around the SCORM runtime scorm-again, with a record per student on its server."""

import base64
import json
import threading
import zlib
from contextlib import contextmanager
from string import Template
from urllib.parse import parse_qs, urlsplit
from xml.etree import ElementTree

from support.prerequisites import REPOSITORY_ROOT, skip_or_fail
from support.website import StaticFileHandler, serve_site

RUNTIME = REPOSITORY_ROOT / "node_modules/scorm-again/dist/scorm12.min.js"
RESUMED_ELEMENTS = {"lesson_location", "lesson_status", "score"}
PLAYER = Template("""<!doctype html>
<script src="/runtime.js"></script>
<script>
  localStorage.clear(); // as Moodle does at each login
  window.API = new Scorm12API({ lmsCommitUrl: "/commit?student=$student", logLevel: 5 });
  API.loadFromJSON($cmi);
  const setValue = API.LMSSetValue.bind(API);
  API.LMSSetValue = (element, value) => {
    if (value.length <= $max_length) return setValue(element, value);
    return $truncates ? setValue(element, value.slice(0, $max_length)) : "false";
  };
</script>
<iframe name="sco" src="$launcher" style="width: 98vw; height: 96vh" allowfullscreen></iframe>
""")


class LmsHandler(StaticFileHandler):
    def do_GET(self):
        path = urlsplit(self.path).path
        if path == "/runtime.js":
            self.send_text(RUNTIME.read_text(encoding="utf-8"), "text/javascript")
        elif path == "/player":
            self.send_text(self.server.lms.render_player(self.get_student()), "text/html")
        else:
            super().do_GET()

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if self.server.lms.rejects_commits:
            self.send_error(503)
            return
        self.server.lms.store_record(self.get_student(), json.loads(body)["cmi"])
        self.send_text('{"result": true, "errorCode": 0}', "application/json")

    def get_student(self):
        return parse_qs(urlsplit(self.path).query)["student"][0]

    def send_text(self, text, content_type):
        self.send_response(200)
        self.send_header("Content-Type", f"{content_type}; charset=utf-8")
        self.end_headers()
        self.wfile.write(text.encode())


class Lms:
    def __init__(self, server, package_directory):
        self.package_url = server.url
        self.origin = f"http://127.0.0.1:{server.server_port}"
        manifest = ElementTree.parse(package_directory / "imsmanifest.xml")
        self.launcher = server.url + manifest.find(".//{*}resource").get("href")
        self.max_length = 64_000
        self.truncates = self.rejects_commits = False
        self.records = {}
        self._changed = threading.Condition()

    def render_player(self, student):
        record = self.records.get(student, {})
        core = {
            name: value
            for name, value in record.get("core", {}).items()
            if name in RESUMED_ELEMENTS
        }
        cmi = {"core": core | {"student_id": student}}
        cmi["suspend_data"] = record.get("suspend_data", "")
        return PLAYER.substitute(
            student=student,
            cmi=json.dumps(cmi),
            max_length=self.max_length,
            truncates=json.dumps(self.truncates),
            launcher=self.launcher,
        )

    def store_record(self, student, cmi):
        with self._changed:
            self.records[student] = cmi
            self._changed.notify_all()

    def get_states(self, student):
        text = self.records.get(student, {}).get("suspend_data")
        if not text:
            return {}
        payload = base64.b64decode(text.removeprefix("reglab1:"))
        return json.loads(zlib.decompress(payload))["states"]

    def wait_for_states(self, student, predicate):
        with self._changed:
            assert self._changed.wait_for(lambda: predicate(self.get_states(student)), timeout=60)

    def launch(self, page, student):
        """Open the package as `student`, and return the frame that shows the course's pages."""
        page.goto(f"{self.origin}/player?student={student}")
        frame = page.frame("sco").wait_for_selector("iframe").content_frame()
        frame.wait_for_selector(".site-work button")
        return frame


@contextmanager
def serve_package(package_directory):
    """Yield an `Lms` that serves the unzipped SCORM package in `package_directory`."""
    if not RUNTIME.exists():
        skip_or_fail("needs `npm install`")
    with serve_site(package_directory, LmsHandler) as server:
        server.lms = Lms(server, package_directory)
        yield server.lms
