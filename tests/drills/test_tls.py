"""The documented proxy, on a real Caddy, and Redis over TLS."""

import re
import ssl
import subprocess

import httpx
import pytest
import trustme

from tests import programs
from tests.drills.players import Player
from tests.sites import ROOT, Site
from tests.stores import Redis, free_port, wait_for

# Only so that Caddy keeps to loopback and to its own certificates.
LOCAL = """{{
    admin off
    default_bind 127.0.0.1
    http_port {http_port}
    local_certs
    skip_install_trust
}}
"""


@pytest.fixture
def behind_caddy(tmp_path):
    """A site with the settings and the Caddyfile of docs/operations.md, and a way to reach it."""
    manual = (ROOT / "docs/operations.md").read_text()
    host = f"localhost:{free_port()}"
    manual = manual.replace("tens.example.com", host)
    settings = dict(re.findall(r"^(TENS_PUBLIC_URL|TENS_TRUSTED_PROXIES)=(\S+)", manual, re.M))
    site = Site(tmp_path, DJANGO_SETTINGS_MODULE="tests.streaming_site", **settings)
    site.with_a_head_start()
    [caddyfile] = re.findall(r"```caddyfile\n(.*?)```", manual, re.S)
    caddyfile = caddyfile.replace(":8000", f":{site.port}")
    (tmp_path / "Caddyfile").write_text(LOCAL.format(http_port=free_port()) + caddyfile)
    homes = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(tmp_path))

    def visitor(name):
        trust = ssl.create_default_context(cafile=tmp_path / "caddy/pki/authorities/local/root.crt")
        player, url = Player(site.url, name), f"https://{host}"
        options = {"verify": trust, "trust_env": False, "timeout": 20}
        player.http = httpx.Client(base_url=url, headers={"Origin": url}, **options)
        return player

    with site, subprocess.Popen([programs.find("caddy"), "run"], cwd=tmp_path, env=homes) as caddy:
        try:
            wait_for(lambda: visitor("").http.get("/"), "Caddy", despite=[OSError, httpx.HTTPError])
            yield visitor
        finally:
            caddy.kill()


def test_a_daily_is_played_through_the_documented_proxy(behind_caddy):
    player = behind_caddy("alice").sign_up().start().finish(2)
    result = player.get(f"results/{player.session['id']}/")
    assert str(player.http.base_url) in result["share_text"]
    with player.http.stream("GET", "/idle/") as events:
        assert next(events.iter_lines()) == "data: open"


def test_no_header_lets_a_caller_choose_their_address(behind_caddy):
    caller = behind_caddy("")
    caller.http.get("/")
    names = ["X-Forwarded-For", "X_Forwarded_For", "X-Forwarded_For", "X-Real-IP", "Forwarded"]
    statuses = [
        caller.http.post(
            "/accounts/password/reset/",
            data={"email": f"someone{number}@example.com"},
            headers=caller.csrf | dict.fromkeys(names, f"192.0.2.{number}"),
        ).status_code
        for number in range(70)
    ]
    assert statuses == [302] * 60 + [429] * 10


@pytest.mark.parametrize(
    ("name", "trusted", "accepted"),
    [("127.0.0.1", True, True), ("elsewhere.example", True, False), ("127.0.0.1", False, False)],
)
def test_the_queue_checks_the_certificate_of_redis(tmp_path, name, trusted, accepted):
    authority, port, pem = trustme.CA(), free_port(), tmp_path / "server.pem"
    authority.issue_cert(name).private_key_and_cert_chain_pem.write_to_path(pem)
    (authority if trusted else trustme.CA()).cert_pem.write_to_path(tmp_path / "authority.pem")
    tls = ["--tls-port", str(port), "--tls-cert-file", pem, "--tls-key-file", pem]
    with Redis(*tls, "--tls-auth-clients", "no"):
        site = Site(
            tmp_path,
            REDIS_URL=f"rediss://127.0.0.1:{port}/0",
            SSL_CERT_FILE=str(tmp_path / "authority.pem"),
        )
        done = site.run("shell", "-c", "import games.tasks as t; t.settle_challenges.delay()")
    assert (done.returncode == 0) is accepted, done.stderr
    assert ("certificate verify failed" in done.stderr) is not accepted
