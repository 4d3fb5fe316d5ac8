"""Whole sites on either database, which a test can serve, back up and also reach through the models."""

import secrets
import shutil
from contextlib import contextmanager

import psycopg
import pytest
from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db.utils import ConnectionHandler

from campaign.hosting import environment
from campaign.hosting.database.copying import opened
from tests.postgres import programs, running_postgres
from tests.server import Server, run_fateburn

KINDS = ["sqlite", "postgresql"]


class Site:
    """It shares the tests' secret key, so whoever is signed in here is signed in there."""

    def __init__(self, data, url):
        self.data, self.url, self.servers = data, url, []
        data.mkdir()
        shutil.copy(settings.DATA_DIR / "secret-key", data)

    def run(self, *arguments):
        return run_fateburn(*map(str, arguments), data=self.data, DATABASE_URL=self.url)

    def serve(self, processes=1):
        for _ in range(processes):
            log = self.data / f"server-{len(self.servers)}.log"
            self.servers.append(Server(self.data, log, DATABASE_URL=self.url))
        for server in self.servers:
            server.wait_until_ready()
        return self.servers[-processes:]

    @contextmanager
    def entered(self):
        """Meanwhile the models and the test clients use this site's database, and really commit."""
        database = ConnectionHandler({"default": environment.database(self.url, self.data)})["default"]
        with opened(database):
            try:
                yield
            finally:
                ContentType.objects.clear_cache()


@pytest.fixture(scope="session")
def postgres():
    if not programs():
        pytest.skip("This test needs PostgreSQL installed.")
    with running_postgres() as address:
        yield address


@pytest.fixture
def empty_site(request, tmp_path, db):
    """Call it with one of `KINDS`."""
    sites = []

    def make(kind):
        name, url = f"{kind}_{secrets.token_hex(4)}", ""
        if kind == "postgresql":
            address = request.getfixturevalue("postgres")
            with psycopg.connect(f"{address}/postgres", autocommit=True) as admin:
                admin.execute(f"CREATE DATABASE {name}")
            url = f"{address}/{name}"
        sites.append(Site(tmp_path / name, url))
        return sites[-1]

    yield make
    for site in sites:
        for server in site.servers:
            server.kill()


@pytest.fixture(params=KINDS)
def home(request, empty_site):
    """The site that the usual cast lives in. Name it before `table`."""
    site = empty_site(request.param)
    with site.entered():
        call_command("migrate", verbosity=0)
        yield site
