"""Debian's Firefox and WebKitGTK, which Playwright cannot drive, behind one small interface.

Both speak WebDriver's commands: WebKit over HTTP, Firefox over its own Marionette socket.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from http.client import HTTPConnection

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
FIND = """
const find = (selector, root = document) => root.querySelector(selector) ??
    [...root.querySelectorAll("*")]
        .map((each) => each.shadowRoot && find(selector, each.shadowRoot))
        .find(Boolean);
"""


def until(attempt, seconds=90):
    """The first true result of `attempt`. Refused connections count as not yet."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        try:
            if result := attempt():
                return result
        except (ConnectionError, FileNotFoundError):
            pass
        time.sleep(0.1)
    raise TimeoutError


@contextmanager
def running(command, **options):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, start_new_session=True, **quiet | options) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


class Driver:
    def run(self, script, *arguments):
        """Runs a function body in the page. Its `find(selector)` also looks into shadow roots."""
        body = {"script": FIND + script, "args": arguments}
        return self.command("ExecuteScript", "execute/sync", body)

    def open(self, url):
        self.command("Navigate", "url", {"url": url})

    def text(self, selector):
        """The element's text, once it has some. A failure shown by the page is raised."""
        script = "return [find(arguments[0])?.textContent, find('#status [role=alert]')?.innerText]"

        def look():
            text, failure = self.run(script, selector)
            assert not failure, failure
            return text

        return until(look)

    def type(self, selector, text):
        element = until(lambda: self.run("return find(arguments[0])", selector))[ELEMENT]
        self.command("ElementSendKeys", f"element/{element}/value", {"id": element, "text": text})


class Firefox(Driver):
    def __init__(self, stream):
        self.stream = stream
        self.receive()
        self.command("NewSession", None, {})

    def receive(self):
        length = b"".join(iter(lambda: self.stream.read(1) or b":", b":"))
        return json.loads(self.stream.read(int(length)))

    def command(self, name, path, body):
        if name == "ExecuteScript":
            body |= {"sandbox": None}
        message = json.dumps([0, 1, f"WebDriver:{name}", body]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        assert not error, error
        return result.get("value")


class WebKit(Driver):
    def __init__(self, port):
        self.port = port
        self.session = "/session"
        created = until(lambda: self.command(None, "", {"capabilities": {}}))
        self.session += f"/{created['sessionId']}/"

    def command(self, name, path, body):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=120)
        connection.request("POST", self.session + path, json.dumps(body))
        with connection.getresponse() as response:
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value


@contextmanager
def firefox(folder):
    (folder / "user.js").write_text('user_pref("marionette.port", 0);')
    command = [shutil.which("firefox-esr"), "--headless", "--marionette", "--profile", folder]
    with running(command, env=os.environ | {"HOME": str(folder)}):
        port = int(until((folder / "MarionetteActivePort").read_text))
        with socket.create_connection(("127.0.0.1", port), 120) as line, line.makefile("rwb") as io:
            yield Firefox(io)


@contextmanager
def webkit(folder):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with running(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE) as screen:
        display = f":{int(screen.stdout.readline())}"
        environment = os.environ | {"DISPLAY": display, "HOME": str(folder)}
        with running(["WebKitWebDriver", f"--port={port}"], env=environment):
            yield WebKit(port)
