"""Files that are private, and are either whole or not there, even after a power cut."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings

DATABASE, SECRET_KEY = "tens.sqlite3", "secret-key"
LOG = f"{DATABASE}-wal"
DRAFT = ".unfinished"


@contextmanager
def new_folder(folder: Path) -> Iterator[Path]:
    """Yields a draft to fill, which then takes the folder's name."""
    with scratch_folder(folder.with_name(f".{folder.name}{DRAFT}")) as draft:
        yield draft
        for file in draft.iterdir():
            finish(file)
        give_to_the_sites_user(draft)
        sync(draft)
        draft.rename(folder)
        sync(folder.parent)


@contextmanager
def scratch_folder(folder: Path) -> Iterator[Path]:
    # A process that was killed may have left it.
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(mode=0o700)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def delete(folder: Path) -> None:
    """It loses its name first, so that half of it never passes for a backup."""
    shutil.rmtree(folder.rename(folder.with_name(f".{folder.name}{DRAFT}")))


def finish(file: Path) -> None:
    # A drive formatted for Windows refuses this, and has no modes to set.
    with suppress(PermissionError):
        file.chmod(0o600)
    give_to_the_sites_user(file)
    sync(file)


def give_to_the_sites_user(path: Path) -> None:
    """What is made under sudo must not lock the site out."""
    if os.geteuid() == 0:
        owner = settings.DATA_DIR.stat()
        with suppress(PermissionError):
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
