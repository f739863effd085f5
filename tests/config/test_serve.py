"""`tens serve` as a host runs it, on whichever stores the suite is using."""

import os
import re
import socket
from contextlib import ExitStack, contextmanager

import httpx
import psutil
import pytest
from django.core.exceptions import ImproperlyConfigured

from config.settings import environment
from games.engine.variants import VARIANTS
from tests.sites import DIRECT, Site
from tests.stores import Redis, free_port, new_database, wait_for

pytestmark = pytest.mark.slow


@contextmanager
def serving(folder):
    settings = {"TENS_METRICS_TOKEN": "sesame", "TMPDIR": str(folder)}
    # The host's folder may hold a module of any name.
    for name in ("config", "games"):
        (folder / f"{name}.py").write_text("raise SystemExit('a stray module was imported')")
    with ExitStack() as exits:
        if os.environ.get("DATABASE_URL"):
            settings["DATABASE_URL"] = new_database(os.environ["DATABASE_URL"])
            settings["REDIS_URL"] = exits.enter_context(Redis(password="a,b;c/d")).url
        yield exits.enter_context(Site(folder, **settings))


@pytest.fixture(scope="module")
def shared_site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("site")) as site:
        yield site


@pytest.fixture
def site(shared_site):
    """Running, whichever test came before."""
    if shared_site.process.poll() is not None:
        shared_site.start()
    return shared_site


def child(site, word):
    children = psutil.Process(site.process.pid).children()
    return next((process for process in children if word in process.cmdline()), None)


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_it_is_ready_when_it_prints_its_address(site):
    assert site.get("/readyz").status_code == site.get("/").status_code == 200
    assert ("PostgreSQL and Redis" if "REDIS_URL" in site.env else "SQLite") in site.log
    assert re.search(f"TENS_DATA_DIR={site.folder}/data .* createsuperuser", site.log)
    assert not [*site.folder.glob("data/backups/*-before-upgrade")], "it had nothing to lose"


def test_a_real_beat_and_worker_prepare_a_fortnight(site):
    count = f"print(Challenge.objects.count() >= {14 * len(VARIANTS)})"
    assert wait_for(lambda: site.python(count) == "True", "the fortnight", seconds=120)
    assert not [*site.folder.glob("celerybeat*")], "the schedule is kept in memory"


@pytest.mark.parametrize("word", ["worker", "config.hosting.preloaded"])
def test_a_child_that_dies_is_restarted(site, word):
    victim = wait_for(lambda: child(site, word), word)
    empty_message = site.folder / "data" / "queue" / "0_0.celery.msg"
    victim.suspend()
    if word == "worker" and "REDIS_URL" not in site.env:
        empty_message.touch()
    victim.kill()

    wait_for(lambda: child(site, word) not in (None, victim), word, despite=[psutil.Error])
    assert wait_for(lambda: site.get("/readyz").is_success, "web", despite=[httpx.TransportError])
    wait_for(lambda: not empty_message.exists(), "the empty message to be dropped")


def test_mail_reaches_the_data_folder_through_a_real_worker(site):
    site.python("from django.core.mail import *; send_mail('Hello', '', None, ['a@example.com'])")
    mail = site.folder / "data/mail"
    wait_for(lambda: any("Hello" in file.read_text() for file in mail.glob("*")), "the mail")


def test_a_shell_sends_tasks_to_the_sites_own_queue_where_a_renamed_one_is_dropped(site):
    task = "accounts.tasks.prune_guests"
    wait_for(lambda: task not in site.get("/readyz").json()["jobs"], "the first run")
    site.python(
        f"JobRun.objects.filter(task='{task}').delete(); import accounts.tasks, celery;"
        f"celery.current_app.send_task('accounts.outbox.tasks.deliver_mail'); {task}.delay()"
    )
    wait_for(lambda: task not in site.get("/readyz").json()["jobs"], "the run that was asked for")
    assert "accounts.outbox" not in site.log


def test_a_cookie_that_is_not_ascii_leaves_the_others_whole(site):
    headers = {"Cookie": f"city=Zürich; csrftoken={'t' * 32}".encode(), "X-CSRFToken": "t" * 32}
    url = f"{site.url}/api/v1/sessions/"
    assert httpx.post(
        url, json={"variant": "tens"}, headers=headers, timeout=30, **DIRECT
    ).is_success


def test_a_body_that_states_no_length_is_read_and_limited(site):
    with httpx.Client(base_url=site.url, timeout=30, **DIRECT) as client:
        client.get("/")
        headers = {"X-CSRFToken": client.cookies["csrftoken"], "Content-Type": "application/json"}
        for size, status in [(100, 201), (256 * 1024 + 1, 413)]:
            chunks = iter([b'{"variant": "tens"}'.ljust(size)])
            assert (
                client.post("/api/v1/sessions/", content=chunks, headers=headers).status_code
                == status
            )


def test_senders_who_stall_hold_nobody_up(site):
    head = b"POST /api/v1/sessions/ HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 20\r\n"
    token = b"Cookie: csrftoken=%s\r\nX-CSRFToken: %s\r\n" % ((b"t" * 32,) * 2)
    with ExitStack() as exits:
        for _ in range(200):
            link = exits.enter_context(socket.create_connection(("127.0.0.1", site.port), 30))
            link.sendall(head + token + b"Content-Type: application/json\r\n\r\n")
        assert [site.get("/readyz").status_code for _ in range(10)] == [200] * 10
        link.sendall(b'{"variant": "nines"}')
        assert link.recv(12, socket.MSG_WAITALL) == b"HTTP/1.1 201"


def test_metrics_count_the_requests_of_every_web_process(site):
    for _ in range(20):
        site.get("/privacy/")
    metrics = site.get("/metrics", Authorization="Bearer sesame").text
    assert 'tens_request_seconds_count{route="/privacy/",status="200"} 20.0' in metrics


def test_a_taken_port_gets_one_clear_line(site):
    second = site.run("serve", "--port", str(site.port))
    assert (second.returncode, second.stdout, second.stderr.count("\n")) == (1, "", 1)
    assert f"port {site.port} (address already in use)" in second.stderr


def test_ctrl_c_stops_everything(site):
    wait_for(lambda: child(site, "worker"), "the worker")
    family = psutil.Process(site.process.pid).children(recursive=True)
    pooled_metrics = set(site.folder.glob("tens-metrics-*"))
    assert site.stop() == 0
    assert len(pooled_metrics - set(site.folder.glob("tens-metrics-*"))) == 1
    wait_for(lambda: not any(map(is_running, family)), "every child to stop")
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", site.port))


@pytest.mark.storeless
@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TENS_TIME_ZONE", "Mars/Olympus"),
        ("TENS_RATE_LIMITS", "sometimes"),
        ("TENS_DATA_DIR", "/dev/null/tens"),
        ("DATABASE_URL", "mysql://tens:hunter2@127.0.0.1/tens"),
        ("DATABASE_URL", "postgres://tens:hunter2@127.0.0.1:port/tens"),
        ("DATABASE_URL", "postgres://tens:hunter2@127.0.0.1/tens?pgbouncer=maybe"),
        ("REDIS_URL", "127.0.0.1:6379"),
        ("TENS_PUBLIC_URL", "https://example.com/tens"),
        ("TENS_ALLOWED_HOSTS", "https://example.com"),
        ("TENS_TRUSTED_PROXIES", "yes"),
        ("TENS_COOKIE_PREFIX", "my club;"),
        ("TENS_WEB_PROCESSES", "0"),
        ("TENS_SECRET_KEY", "hunter2"),
        ("TENS_EMAIL_URL", "smtp://tens:hunter2@"),
        ("TENS_EMAIL_FROM", "Tens, the game <tens@example.com>"),
        ("TENS_EMAIL_FROM", "<>"),
    ],
)
def test_a_bad_setting_stops_the_start_and_names_the_fix(tmp_path, name, value):
    done = Site(tmp_path).run("serve", "--port", str(free_port()), **{name: value})
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert name in done.stderr
    assert "hunter2" not in done.stderr


@pytest.mark.storeless
@pytest.mark.parametrize("password", ["hunter2/x", "hunter2#x", "hunter2?x", "123/hunter2"])
@pytest.mark.parametrize("scheme", ["smtp", "redis", "postgres"])
def test_a_password_that_needs_encoding_is_told_how(monkeypatch, scheme, password):
    monkeypatch.setenv("SOME_URL", f"{scheme}://tens:{password}@127.0.0.1:25/0")
    with pytest.raises(ImproperlyConfigured, match="%2F for /, %23 for #") as refusal:
        environment.url("SOME_URL", [scheme], "an example")
    assert "hunter2" not in str(refusal.value)


@pytest.mark.storeless
def test_reset_links_are_never_mailed_with_a_host_of_the_callers_choice(tmp_path):
    site = Site(tmp_path, TENS_ALLOWED_HOSTS="*", TENS_EMAIL_URL="smtp://127.0.0.1:25")
    done = site.run("web", "--port", str(site.port))
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "set TENS_PUBLIC_URL" in done.stderr


@pytest.mark.storeless
def test_a_database_that_cannot_be_used_gets_advice_and_no_traceback(tmp_path):
    site = Site(tmp_path)
    unmigrated = site.run("createsuperuser", "--noinput", "--username", "boss")
    away = site.run("migrate", DATABASE_URL=f"postgres://tens:hunter2@127.0.0.1:{free_port()}/tens")
    for done, advice in [(unmigrated, f"It is in {tmp_path}/data"), (away, "Check DATABASE_URL")]:
        assert (done.returncode, advice in done.stderr.splitlines()[-1]) == (1, True)
        assert ("Traceback" in done.stderr, "hunter2" in done.stderr) == (False, False)
