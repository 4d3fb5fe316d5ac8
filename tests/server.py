"""A real `fateburn serve` process on loopback, for tests that stop it, restart it or measure it."""

import os
import re
import subprocess
import sys
import time
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest

CHECKOUT = Path(__file__).resolve().parent.parent
FATEBURN = [sys.executable, "-c", "from campaign.hosting.command import main; main()"]
SECONDS_TO_START = 120


def host_environment(data, **extra):
    """The environment of someone running Fateburn for real, free of the test run's own settings."""
    ours = ("DJANGO_", "FATEBURN_", "DATABASE_URL", "SITE_URL", "PYTHONPATH", "PYTHONUNBUFFERED")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return inherited | {"FATEBURN_DATA": str(data)} | extra


def run_fateburn(*arguments, data, stdin="", **environment):
    return subprocess.run(
        [*FATEBURN, *arguments],
        input=stdin,
        cwd=CHECKOUT,
        env=host_environment(data, **environment),
        capture_output=True,
        text=True,
        timeout=SECONDS_TO_START,
    )


class Server:
    def __init__(self, data, log, command=FATEBURN, cwd=CHECKOUT, port=0, **environment):
        self.data, self.log = data, log
        with log.open("w") as output:
            self.process = subprocess.Popen(
                [*command, "serve", "--port", str(port), "--no-browser"],
                cwd=cwd,
                env=host_environment(data, **environment),
                stdout=output,
                stderr=subprocess.STDOUT,
            )

    def wait_until_ready(self):
        deadline = time.monotonic() + SECONDS_TO_START
        while "Your data is in" not in self.output:
            if self.process.poll() is not None or time.monotonic() > deadline:
                pytest.fail(f"The server did not start:\n{self.output}")
            time.sleep(0.05)

    @property
    def output(self):
        return self.log.read_text()

    @property
    def port(self):
        return int(re.search(r"(?:127\.0\.0\.1:|at port )(\d+)", self.output)[1])

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def first_account_link(self):
        found = re.search(r"\S+/welcome/\S+", self.output)
        return found and found[0]

    @property
    def megabytes(self):
        """Resident in memory."""
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.process.pid)])) / 1024

    def kill(self):
        """Stop with no chance to tidy up, as when a laptop's terminal is closed."""
        self.process.kill()
        self.process.wait()


class Visitor:
    """Just enough of a browser to keep cookies and send forms. Each call returns the page it ends on."""

    def __init__(self, server):
        self.site = server.url
        self.cookies = CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))

    def get(self, path):
        return self.open(path, None)

    def post(self, path, **fields):
        """Send a form. Some page with a form must have been fetched first, for its CSRF cookie."""
        token = next(cookie.value for cookie in self.cookies if cookie.name.startswith("csrftoken"))
        return self.open(path, urlencode(fields | {"csrfmiddlewaretoken": token}, doseq=True).encode())

    def open(self, path, body):
        with self.opener.open(urljoin(self.site, path), body, timeout=30) as response:
            self.url = response.url
            return response.read().decode(errors="replace")


@pytest.fixture
def start_server(tmp_path):
    """Call it to get a running `Server`. Servers of one test share a data folder, and end with the test."""
    servers = []

    def start(**options):
        server = Server(tmp_path / "data", tmp_path / f"server-{len(servers)}.log", **options)
        servers.append(server)
        server.wait_until_ready()
        return server

    yield start
    for server in servers:
        server.kill()
