"""Finds the programs that the tests need, and installs them where it can."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

DEBIAN_PACKAGES = {
    "initdb": "postgresql",
    "redis-server": "redis-server",
    "chromium": "chromium",
    "chromium-headless-shell": "chromium-headless-shell",
    "npm": "npm",
    "node": "nodejs",
    "git": "git",
    "xgettext": "gettext",
    "caddy": "caddy",
    "firefox-esr": "firefox-esr",
    "WebKitWebDriver": "webkit2gtk-driver",
    "Xvfb": "xvfb",
    "docker-compose": "docker-compose",
    "buildah": "buildah",
    "debootstrap": "debootstrap",
    "nginx": "nginx",
    "pgbouncer": "pgbouncer",
    "promtool": "prometheus",
    "systemd-analyze": "systemd",
}
OTHER_NAMES = {"chromium": ["chromium-browser", "google-chrome"]}
CONDA_PREFIX = Path(sys.prefix) / "conda"
IS_ROOT = os.geteuid() == 0


def find(program):
    if program.startswith("chromium") and os.environ.get("TENS_CHROMIUM"):
        return os.environ["TENS_CHROMIUM"]
    # Debian keeps PostgreSQL's server programs off the PATH.
    folders = [
        *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True),
        os.environ["PATH"],
        "/usr/sbin",
        CONDA_PREFIX / "bin",
    ]
    path = os.pathsep.join(map(str, folders))
    found = (shutil.which(name, path=path) for name in [program, *OTHER_NAMES.get(program, [])])
    return next(filter(None, found), None)


def require(*programs):
    if "docker-compose" in programs and not find("docker-compose") and shutil.which("micromamba"):
        # conda-forge has the current one, and Debian the older.
        create = ["create", "--quiet", "--yes", "--prefix", CONDA_PREFIX, "-c", "conda-forge"]
        subprocess.run(["micromamba", *create, "docker-compose"], check=False)
    missing = [DEBIAN_PACKAGES[program] for program in programs if not find(program)]
    if not missing:
        return
    if not (IS_ROOT and shutil.which("apt-get")):
        sys.exit(f"Install these, then try again (Debian's names): {' '.join(missing)}")
    print(f"Installing {' '.join(missing)} …", flush=True)
    quiet = {
        "env": os.environ | {"DEBIAN_FRONTEND": "noninteractive"},
        "stdout": subprocess.DEVNULL,
    }
    subprocess.run(["apt-get", "update"], check=True, **quiet)
    install = ["apt-get", "install", "--yes", "--no-install-recommends", *missing]
    subprocess.run(install, check=True, **quiet)


if __name__ == "__main__":
    require(*sys.argv[1:])
