"""The real settings, with a throwaway data folder and passwords that are quick to check."""

import os
import tempfile

data_folder = tempfile.TemporaryDirectory(prefix="fateburn-tests-", ignore_cleanup_errors=True)
os.environ["FATEBURN_DATA"] = data_folder.name
for name in ("SITE_URL", "FATEBURN_LAN", "FATEBURN_DEBUG"):
    os.environ.pop(name, None)

from campaign.settings import *  # noqa: E402, F403
from campaign.settings import DATA_DIR, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or every test client would list the static files again

# A file, as in real life: the live server's threads must not share one connection to a database in memory.
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
DATABASES["default"]["CONN_MAX_AGE"] = 0
