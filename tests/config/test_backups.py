"""The embedded site's backups, on a database of their own. tests/drills has the commands."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from config.backups import copying, files, keeping, locks, restoring
from config.backups.copying import MB, BackupFailed
from core import backups
from core.backups import Kind
from core.redis_client import redis_at
from tests import prepared
from tests.stores import Redis, free_port

pytestmark = pytest.mark.storeless


class Folder:
    """A site's data folder."""

    def __init__(self, path, clock):
        self.path, self.clock, self.database = path, clock, path / "tens.sqlite3"
        prepared.copy_database(self.database)
        self.sql("CREATE TABLE notes (text)")

    def sql(self, statement, *values, file=None):
        with closing(sqlite3.connect(file or self.database, isolation_level=None)) as db:
            return db.execute(statement, values).fetchall()

    def note(self, text):
        self.sql("INSERT INTO notes VALUES (?)", text)

    def notes(self, folder=None):
        file = (folder or self.path) / "tens.sqlite3"
        return [text for (text,) in self.sql("SELECT text FROM notes", file=file)]

    def tend(self):
        keeping.tend(self.database, self.clock.now)

    def nights(self, count):
        for _ in range(count):
            self.clock.advance(days=1)
            self.tend()

    def make(self, kind=Kind.MANUAL):
        return keeping.make(self.database, kind, self.clock.now)

    def restore(self, backup):
        return restoring.restore(backup, self.database, self.clock.now)

    @property
    def names(self):
        return sorted(path.name for path in (self.path / "backups").iterdir())

    @property
    def newest(self):
        return backups.usable(self.clock.now, "sqlite")[0].path


@pytest.fixture
def site(tmp_path, settings, clock):
    settings.DATA_DIR, settings.BACKUP_DIR, settings.REDIS_URL = tmp_path, tmp_path / "backups", ""
    return Folder(tmp_path, clock)


@pytest.fixture
def disk(site, monkeypatch):
    """One of 10 GB, with `room` bytes for backups beyond what has to stay free."""

    class Disk:
        total, room = 10_000 * MB, 1000 * MB

        @property
        def free(self):
            used = sum(file.stat().st_size for file in site.path.glob("backups/*/*"))
            return copying.SPARE_BYTES + self.room - used

    disk = Disk()
    monkeypatch.setattr(shutil, "disk_usage", lambda place: disk)
    return disk


def damage(file):
    with file.open("r+b") as opened:
        opened.seek(file.stat().st_size // 2)
        opened.write(b"\xff" * 20_000)


def test_a_copy_is_made_at_once_and_then_each_night_in_the_sites_zone(site, clock, settings):
    settings.TIME_ZONE = "Asia/Tokyo"
    for moment in ("01T12:00", "01T12:15", "01T17:59", "01T18:01", "02T17:59"):
        clock.set(f"2027-01-{moment}")
        site.tend()
    assert site.names == ["2027-01-01T120000Z-nightly", "2027-01-01T180100Z-nightly"]


def test_a_site_that_is_on_only_in_office_hours_keeps_a_week(site):
    site.nights(10)
    assert site.names == [f"2027-01-{day:02}T120000Z-nightly" for day in range(5, 12)]


def test_a_copy_is_private_and_has_the_key(site, settings):
    copy = site.make()
    modes = {path.name: path.stat().st_mode & 0o777 for path in [copy.parent, *copy.iterdir()]}
    assert modes == {"backups": 0o700, "tens.sqlite3": 0o600, "secret-key": 0o600}
    assert (copy / "secret-key").read_text() == settings.SECRET_KEY


def test_what_is_deleted_leaves_every_kind_of_copy_within_the_days_promised(site, clock):
    def traces():
        copies = site.path.glob("backups/*/tens.sqlite3*")
        return sum(b"alice@example.com" in file.read_bytes() for file in copies)

    site.note("alice@example.com")
    site.tend()
    site.make(Kind.BEFORE_UPGRADE)
    site.restore(site.make())
    site.sql("DELETE FROM notes")
    site.nights(backups.DAYS_KEPT - 1)
    assert traces() == 4
    clock.advance(hours=23, minutes=15)
    site.tend()
    assert traces() == 0


def test_an_upgrade_that_keeps_failing_keeps_the_copy_from_before_it(site):
    before = site.make(Kind.BEFORE_UPGRADE)
    site.sql("INSERT INTO django_migrations (app, name, applied) VALUES ('auth', 'half', 0)")
    tries = [site.make(Kind.BEFORE_UPGRADE) for _ in range(4)]
    assert site.names == [before.name, tries[-1].name]


def test_copies_by_hand_are_few_and_push_out_no_nightly_one(site):
    site.tend()
    made = [site.make().name for _ in range(5)]
    assert site.names == ["2027-01-01T120000Z-nightly", *made[-3:]]


def test_a_copy_from_a_clock_that_was_ahead_stops_no_others_and_does_not_stay(site, clock):
    clock.set("2030-01-01T12:00")
    site.tend()
    clock.set("2027-01-01T12:00")
    site.tend()
    assert site.newest.name == "2027-01-01T120000Z-nightly"
    site.nights(7)
    assert site.names[-1] == "2027-01-08T120000Z-nightly"


@pytest.mark.parametrize(
    ("mishap", "cause"),
    [
        (lambda file: file.unlink(), "There is no database"),
        (lambda file: file.write_bytes(b""), "There is no database"),
        (lambda file: file.write_bytes(b"nonsense" * 999), "not a database"),
        (damage, "malformed|damaged"),
    ],
)
def test_a_lost_or_damaged_database_pushes_no_copy_out(site, clock, mishap, cause):
    site.nights(2)
    good = site.names
    mishap(site.database)
    clock.advance(days=30)
    with pytest.raises(BackupFailed, match=cause):
        site.tend()
    assert site.names == good


def test_a_copy_that_was_cut_short_is_none_and_is_cleared_away(site, clock, monkeypatch):
    def killed(draft):
        shutil.copytree(draft.parent, site.path / "as-it-stood" / draft.parent.name)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(files, "finish", killed)
        with pytest.raises(KeyboardInterrupt):
            site.tend()
    shutil.copytree(site.path / "as-it-stood", site.path / "backups", dirs_exist_ok=True)
    assert (len(site.names), backups.stored(clock.now, "sqlite")) == (1, [])
    site.nights(1)
    assert site.names == ["2027-01-02T120000Z-nightly"]


def test_a_nearly_full_disk_keeps_fewer_and_never_gives_up_the_last(site, disk):
    site.nights(4)
    size = (site.newest / "tens.sqlite3").stat().st_size
    disk.room = int(2.5 * size)
    site.nights(1)
    kept = ["2027-01-05T120000Z-nightly", "2027-01-06T120000Z-nightly"]
    assert site.names == kept
    disk.room = int(1.5 * size)
    with pytest.raises(BackupFailed, match=r"too little room .* Free \d+ MB"):
        site.nights(1)
    assert site.names == kept


def test_a_copy_stops_if_something_else_fills_the_disk(site, disk, monkeypatch):
    monkeypatch.setattr(copying, "STEPS_AT_A_TIME", 100)
    monkeypatch.setattr(files, "sync", lambda path: setattr(disk, "room", -200 * MB))
    with pytest.raises(BackupFailed, match="disk was filling up"):
        site.tend()
    assert site.names == []


def test_writes_never_wait_for_a_copy_which_is_of_one_moment(site, monkeypatch):
    def write_meanwhile(path):
        if path.name == "tens.sqlite3" and path.stat().st_size:
            writer.execute("INSERT INTO notes VALUES ('meanwhile')")

    site.sql(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5000)"
        " INSERT INTO notes SELECT hex(randomblob(500)) FROM n"
    )
    monkeypatch.setattr(copying, "STEPS_AT_A_TIME", 500)
    monkeypatch.setattr(files, "sync", write_meanwhile)
    with closing(sqlite3.connect(site.database, timeout=0, isolation_level=None)) as writer:
        writer.execute("INSERT INTO notes VALUES ('only in the log')")
        copied = site.notes(site.make())
    assert (len(copied), copied[-1]) == (5001, "only in the log")
    assert site.notes().count("meanwhile") > 5


def test_a_restore_keeps_what_it_replaces_and_can_be_undone(site, settings):
    site.note("old")
    copy = site.make()
    site.note("new")
    (site.path / "secret-key").write_text("another")
    settings.CACHES["files"]["LOCATION"].mkdir(exist_ok=True)
    (cached := settings.CACHES["files"]["LOCATION"] / "old.djcache").touch()

    replaced = site.restore(copy)
    assert (site.notes(), site.newest, cached.exists()) == (["old"], copy, False)
    assert (site.path / "secret-key").read_text() == settings.SECRET_KEY
    site.restore(replaced)
    assert (site.notes(), (site.path / "secret-key").read_text()) == (["old", "new"], "another")


@pytest.mark.parametrize("left", [None, b"", b"nonsense" * 999])
def test_a_restore_needs_no_database_and_ignores_the_lost_ones_log(site, left):
    site.note("old")
    copy, log = site.make(), site.path / "tens.sqlite3-wal"
    with closing(sqlite3.connect(site.database, isolation_level=None)) as db:
        db.execute("INSERT INTO notes VALUES ('only in the log')")
        after_a_crash = log.read_bytes()
    site.database.unlink()
    if left is not None:
        site.database.write_bytes(left)
    log.write_bytes(after_a_crash)
    site.restore(copy)
    assert site.notes() == ["old"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda site, file: damage(file), "is damaged"),
        (lambda site, file: file.write_bytes(file.read_bytes()[:-8192]), "is damaged"),
        (lambda site, file: file.write_bytes(b""), "There is no database"),
        (lambda site, file: site.sql("DROP TABLE django_migrations", file=file), "not a database"),
        (
            lambda site, file: site.sql("INSERT INTO core_release VALUES ('10.0.0')", file=file),
            r"written by Tens 10\.0\.0, and this is Tens \d",
        ),
    ],
)
def test_a_copy_that_will_not_do_changes_nothing_and_another_is_named(site, spoil, cause):
    good, bad = site.make(), site.make()
    site.note("new")
    spoil(site, bad / "tens.sqlite3")
    with pytest.raises(BackupFailed, match=f"{cause}.* tens restore {good.name}$"):
        site.restore(bad)
    assert (site.notes(), site.names) == (["new"], [good.name, bad.name])


def test_no_restore_is_made_under_a_program_that_has_the_database_open(site):
    copy = site.make()
    with locks.alone(), pytest.raises(BackupFailed, match="The site is running"):
        site.restore(copy)
    with closing(sqlite3.connect(site.database)) as an_earlier_release:
        an_earlier_release.execute("SELECT * FROM notes").fetchall()
        with pytest.raises(BackupFailed, match="The site is running"):
            site.restore(copy)


def test_a_restore_clears_the_rank_index_or_does_nothing(site, settings):
    copy = site.make()
    site.note("new")
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}"
    with pytest.raises(BackupFailed, match="start Redis"):
        site.restore(copy)
    assert site.notes() == ["new"]
    with Redis() as server:
        settings.REDIS_URL = server.url
        redis_at(server.url).mset({"tens:board:1": 1, ":1:cached": 1, "anothers": 1})
        site.restore(copy)
        assert redis_at(server.url).keys() == [b"anothers"]
