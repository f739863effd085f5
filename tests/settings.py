"""The real settings, in a data folder that goes away."""

import os
import sys
import tempfile

# Container images often set this, and then every process compiles all of our source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

_data_dir = tempfile.TemporaryDirectory(prefix="tens-tests-")
for name in [name for name in os.environ if name.startswith("TENS_") and name != "TENS_CHROMIUM"]:
    del os.environ[name]
os.environ["TENS_DATA_DIR"] = _data_dir.name
# Playwright's synchronous API keeps an event loop running in the test's thread.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Or a query would come and go in tests that count them.
SITE_REMEMBERED_SECONDS = 3600
# Or what a page stores would depend on how fast the tests run.
RACE_SETTLING_SHARE = 1000
# Or every test client would index all the static files.
WHITENOISE_AUTOREFRESH = True

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, as in real use: the in-memory database locks differently.
    DATABASES["default"] |= {"TEST": {"NAME": DATA_DIR / "test.sqlite3"}, "CONN_MAX_AGE": 0}
    # Nothing here has to outlast a power cut.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
