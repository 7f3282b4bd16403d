"""The site's own settings, kept away from anybody's real data."""

import atexit
import os
import shutil
import tempfile

os.environ["CANONNIERS_DATA"] = tempfile.mkdtemp(prefix="canonniers-tests-")
atexit.register(shutil.rmtree, os.environ["CANONNIERS_DATA"], ignore_errors=True)

from canonniers_site.settings import *  # noqa: F403
from canonniers_site.settings import DATA_DIR, DATABASE_URL, DATABASES

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
SITE_URL = "http://testserver"
BOT_PACE_MS = 0
if not DATABASE_URL:
    # A file, since the tests of races use several connections.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
