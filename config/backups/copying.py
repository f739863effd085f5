"""One copy of the embedded database, made while the site runs. It is a whole data folder."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError

from config.backups import files
from config.stores.fitness import History, history_of

MB = 1_000_000
# Left free on a disk, or a tenth of a small one.
SPARE_BYTES = 250 * MB
# SQLite's steps between two looks at the disk: a few megabytes' worth.
STEPS_AT_A_TIME = 200_000


class BackupFailed(CommandError):
    pass


def copy(database: Path, folder: Path) -> None:
    """It only reads, so moves go on. The copy holds no trace of rows that have been deleted."""
    with explaining("No backup was made"):
        if lacking := bytes_lacking(database, folder.parent):
            raise BackupFailed(
                f"No backup was made: it would leave too little room in {folder.parent}. "
                f"Free {-(-lacking // MB):,} MB there, or set TENS_BACKUP_DIR to another disk."
            )
        with files.new_folder(folder) as draft:
            _write(database, draft / files.DATABASE)
            check(draft / files.DATABASE, called=database)
            (draft / files.SECRET_KEY).write_text(settings.SECRET_KEY)


def bytes_lacking(database: Path, place: Path) -> int:
    """For a copy, and to leave room after it for the site to grow, or to rewrite its tables."""
    with opened(database) as source:
        [[size]] = source.execute(
            "SELECT (page_count - freelist_count) * page_size"
            " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        )
    return int(max(0, size + max(size, _spare(place)) - shutil.disk_usage(place).free))


def check(database: Path, *, called: Path) -> History:
    try:
        with opened(database) as driver:
            [[verdict]] = driver.execute("PRAGMA integrity_check(1)")
            history = history_of(driver, "sqlite")
    except sqlite3.DatabaseError as error:
        verdict = str(error)
    if verdict != "ok":
        raise BackupFailed(f"{called} is damaged ({verdict.splitlines()[-1]}).")
    if not history.migrations:
        raise BackupFailed(f"{called} is empty, or is not a database of Tens.")
    return history


def history(database: Path) -> History:
    with opened(database) as driver:
        return history_of(driver, "sqlite")


def opened(database: Path) -> closing[sqlite3.Connection]:
    """Apart from Django's connection, and never making a file where there is none."""
    if not (database.is_file() and database.stat().st_size):
        raise BackupFailed(f"There is no database at {database}.")
    address = f"{database.absolute().as_uri()}?mode=rw"
    return closing(sqlite3.connect(address, uri=True, isolation_level=None, timeout=10))


@contextmanager
def explaining(outcome: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise BackupFailed(f"{outcome}: {error}.") from error


def _write(database: Path, file: Path) -> None:
    def disk_is_filling() -> bool:
        # A little at a time, since a move's commit would wait behind one long write to the disk.
        files.sync(file)
        return shutil.disk_usage(file).free < _spare(file) // 2

    file.touch()
    with opened(database) as source:
        source.set_progress_handler(disk_is_filling, STEPS_AT_A_TIME)
        try:
            source.execute("VACUUM INTO ?", [str(file)])
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname == "SQLITE_INTERRUPT":
                raise OSError("the disk was filling up, or failed") from error
            raise


def _spare(place: Path) -> int:
    return min(SPARE_BYTES, shutil.disk_usage(place).total // 10)
