"""What every test process would otherwise make afresh, kept in the user's cache folder."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from functools import cache
from hashlib import sha256
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

ROOT = Path(__file__).resolve().parents[1]
CACHE = user_cache_path("tens-tests")
# The static files' stamp names their sources by path, which depends on these two.
OWN = CACHE / sha256(f"{ROOT} {sys.prefix}".encode()).hexdigest()[:12]
SHAPES_THE_DATABASE = ("migrations/*.py", "migrating.py", "roles.py", "version.py")


@contextmanager
def _to_make(folder, key):
    """Yields whether the folder has to be filled. One process does that while the others wait."""
    stamp = folder / "made-from"
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        is_stale = not stamp.exists() or stamp.read_text() != key
        if is_stale:
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
        yield is_stale
        stamp.write_text(key)


@cache
def _schema_key():
    apps = [package.parent for package in ROOT.glob("*/__init__.py")]
    files = sorted(file for app in apps for name in SHAPES_THE_DATABASE for file in app.rglob(name))
    contents = [file.read_bytes() for file in [*files, ROOT / "requirements/base.txt"]]
    return sha256(b"\0".join(contents)).hexdigest()


def copy_database(to):
    """An embedded database that `tens migrate` has made."""
    folder = OWN / "migrated"
    with _to_make(folder, _schema_key()) as is_stale:
        if is_stale:
            settings = {"TENS_DATA_DIR": str(folder), "DJANGO_SETTINGS_MODULE": "config.settings"}
            env = os.environ | settings | {"DATABASE_URL": "", "REDIS_URL": ""}
            migrate = [ROOT / "manage.py", "migrate", "--skip-checks", "--verbosity=0"]
            subprocess.run([sys.executable, *migrate], env=env, check=True)
        # With its write-ahead log, if it has one.
        for file in folder.glob("tens.sqlite3*"):
            shutil.copy(file, f"{to}{file.name.removeprefix('tens.sqlite3')}")


def copy_static_files(to):
    from django.conf import settings

    from config.hosting import static_files

    folder = OWN / "static"
    with _to_make(folder, static_files.fingerprint()) as is_stale:
        if is_stale:
            static_files.collect_if_changed()
            shutil.copytree(settings.STATIC_ROOT, folder, dirs_exist_ok=True)
        shutil.copytree(folder, to, dirs_exist_ok=True, copy_function=shutil.copyfile)


def uv(*arguments):
    """Installs in seconds what takes pip a minute."""
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], check=True)


def new_environment(venv, *requirements):
    uv("venv", "--python", sys.executable, venv)
    uv("pip", "install", "--python", venv, *requirements)


def released_tens(commit):
    """The `tens` command of that commit, with the libraries it was locked to, and time-machine."""
    folder = CACHE / f"release-{commit}"
    source, venv = folder / "source", folder / "venv"
    with _to_make(folder, f"{sys.base_prefix} {sys.version}") as is_stale:
        if is_stale:
            source.mkdir()
            files = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
            subprocess.run(["tar", "--extract"], input=files, cwd=source, check=True)
            new_environment(venv, "--requirements", source / "requirements/base.txt")
            uv("pip", "install", "--python", venv, "--no-deps", source, "time-machine")
    return [str(venv / "bin/tens")]
