"""The Dockerfile's image, built with no container engine and no registry of images."""

import ast
import json
import os
import platform
import re
import shutil
import ssl
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests import programs
from tests.sites import ROOT

# How pip reaches its packages. Its other settings name files that only this machine has.
PIP_SETTINGS = ("index-url", "proxy", "trusted-host", "timeout", "default-timeout", "retries")
# Buildah keeps a cache there, wherever it is told to keep its images.
WITH_ITS_OWN_VAR_LIB = [
    "unshare",
    "--mount",
    "sh",
    "-c",
    'mount -t tmpfs none /var/lib && exec "$@"',
    "-",
]


def output_of(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


class Image:
    def __init__(self, folder):
        self.folder = folder
        self.env = os.environ | {"BUILDAH_ISOLATION": "chroot", "TMPDIR": str(folder)}
        # As a flag, since Debian's build passes over STORAGE_DRIVER when it runs as root.
        stores = ["--storage-driver=vfs", "--root", folder / "images", "--runroot", folder / "run"]
        self.command = [*WITH_ITS_OWN_VAR_LIB, programs.find("buildah"), *stores]

    def buildah(self, *arguments):
        return output_of(*self.command, *arguments, env=self.env)

    def build(self):
        [base] = set(re.findall(r"^FROM (\S+)", (ROOT / "Dockerfile").read_text(), re.M))
        empty = self.buildah("from", "scratch")
        _install_debian(Path(self.buildah("mount", empty)))
        self.buildah("config", "--env", "PATH=/usr/sbin:/usr/bin:/sbin:/bin", empty)
        self.buildah("commit", "--rm", empty, base)
        self.buildah("build", "--pull-never", "--tag", "tens", ROOT)
        self.container = self.buildah("from", "--pull-never", "tens")
        self.config = json.loads(self.buildah("inspect", self.container))["OCIv1"]["config"]

    def inside(self, *command):
        """As the image's user, in its folder, with its settings and none of ours."""
        return [*self.command, "run", self.container, "--", *command]

    def run(self, *command):
        return output_of(*self.inside(*command), env=self.env)


@contextmanager
def built_image():
    # Not pytest's folder, which would keep these gigabytes.
    with TemporaryDirectory(prefix="tens-image-") as folder:
        image = Image(Path(folder))
        image.build()
        yield image


def _install_debian(root):
    """The stand-in for the base image: this machine's release of Debian, with its Python."""
    release = platform.freedesktop_os_release()["VERSION_CODENAME"]
    sources = ["indextargets", "--no-release-info", "--format=$(REPO_URI)", f"Release: {release}"]
    mirror = output_of("apt-get", *sources).split()[0]
    proxy = output_of("apt-config", "dump", "--format=%v", "Acquire::http::Proxy")
    # Whatever it mounts goes with it, even if it is killed.
    debootstrap = ["unshare", "--mount", programs.find("debootstrap"), "--variant=minbase"]
    env = os.environ | ({"http_proxy": proxy} if proxy else {})
    python = "--include=python3-venv,python-is-python3"
    output_of(*debootstrap, python, release, root, mirror, env=env)
    # The vfs driver copies every file at each step.
    for needless in ("var/cache/apt", "var/lib/apt/lists", "usr/share/doc", "usr/share/locale"):
        shutil.rmtree(root / needless)
    _copy_pip_settings(root)


def _copy_pip_settings(root):
    listed = output_of(sys.executable, "-m", "pip", "config", "list")
    found = re.findall(r"^(global|install|:env:)\.([\w-]+)=(.*)", listed, re.M)
    # The environment overrules the files.
    found.sort(key=lambda setting: setting[0] == ":env:")
    ours = {name: ast.literal_eval(value) for _, name, value in found}
    shutil.copy(ours.get("cert") or ssl.get_default_verify_paths().cafile, root / "etc/pip.pem")
    lines = [f"{name} = {ours[name]}" for name in PIP_SETTINGS if name in ours]
    (root / "etc/pip.conf").write_text("\n".join(["[global]", "cert = /etc/pip.pem", *lines]))
