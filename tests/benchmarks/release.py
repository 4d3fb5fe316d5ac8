"""Release 0.1.0 and today's code, each serving its own copy of the same campaigns."""

import json
import shutil
import subprocess
import sys
import tarfile
from contextlib import contextmanager
from io import BytesIO

from tests.benchmarks.stopwatch import Scene
from tests.server import CHECKOUT, Server, host_environment

COMMIT = "62366b4"
TABLES = 101  # the last is for the scenes that play one table

# That release makes the campaigns, with its own benchmark's code. Today's upgrades them.
SEED = """
import json, types
from campaign.accounts.models import User
from tests.benchmarks import allocation, chase, load

gm, player = (User.objects.create_user(name) for name in ("GM", "Player"))
scenes = []
for number in range(%d):
    table = load.Table(types.SimpleNamespace(port=0), gm, player, number, None)
    screen, pc, mooks = table.scene
    sessions = [each.headers["Cookie"].split(";")[0].split("=")[1] for each in (table.laptop, *table.phones)]
    pages = [screen, *(phone.home for phone in table.phones)]
    scenes.append(dict(sessions=sessions, pages=pages, pc=pc.pk, mooks=[each.pk for each in mooks]))
scenes[-1]["chase"] = chase.set_the_table(gm, player)
scenes[-1]["battle"] = allocation.set_the_table(gm, player)["screen"]
print(json.dumps(scenes))
"""


def unpack(folder):
    packed = subprocess.check_output(["git", "archive", COMMIT], cwd=CHECKOUT)
    with tarfile.open(fileobj=BytesIO(packed)) as archive:
        archive.extractall(folder, filter="data")


class Release:
    def __init__(self, folder):
        self.folder, self.checkout, self.data = folder, folder / COMMIT, folder / "seeded"
        unpack(self.checkout)
        self.command = [sys.executable, str(self.checkout / "manage.py")]  # it installs what it needs
        self.run("migrate")
        seeded = self.run("shell", "--no-imports", "-c", SEED % TABLES)
        self.scenes = [Scene(**each) for each in json.loads(seeded)]

    def run(self, *arguments):
        environment = host_environment(self.data)
        return subprocess.check_output([*self.command, *arguments], cwd=self.checkout, env=environment)

    def then(self):
        return self.serving("then", command=self.command, cwd=self.checkout)

    def now(self):
        return self.serving("now")

    @contextmanager
    def serving(self, name, **how):
        data = shutil.copytree(self.data, self.folder / name)
        server = Server(data, self.folder / f"{name}.log", **how)
        try:
            server.wait_until_ready()
            yield server
        finally:
            server.kill()
            shutil.rmtree(data)
