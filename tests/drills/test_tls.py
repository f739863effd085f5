"""The documented proxies, on a real Caddy and a real nginx, and Redis over TLS."""

import socket

import httpx
import pytest
import trustme

from accounts.community import logos
from config.http.body_limits import AROUND_A_FILE
from tests.drills.players import race_in_view
from tests.drills.proxies import Caddy, Nginx
from tests.sites import DIRECT, Site
from tests.stores import Redis, free_port

ADDRESS_HEADERS = [
    "X-Forwarded-For",
    "X_Forwarded_For",
    "X-Forwarded_For",
    "X-Real-IP",
    "Forwarded",
]


@pytest.fixture
def proxy(request, tmp_path):
    with request.param(tmp_path).running() as proxy:
        yield proxy
    assert "Traceback" not in proxy.site.log


@pytest.mark.parametrize("proxy", [Caddy, Nginx], indirect=True)
def test_a_daily_and_a_race_are_played_through_the_documented_proxy(proxy):
    player = proxy.visitor("alice").sign_up().start().finish(2)
    assert proxy.url in player.get(f"results/{player.session['id']}/")["share_text"]
    assert all(cookie.secure for cookie in player.http.cookies.jar)

    # One short event and then silence, so a proxy that buffers would never pass it on.
    with player.http.stream("GET", "/idle/") as events:
        assert next(events.iter_lines()) == "data: open"
    race_in_view(player, proxy.visitor("bob").sign_up())

    claims = dict.fromkeys(ADDRESS_HEADERS, "192.0.2.1")
    seen = proxy.visitor("", address="127.0.0.2").http.get("/caller/", headers=claims).json()
    assert seen == {"addresses": ["127.0.0.2"] * 2, "url": f"{proxy.url}/caller/"}

    plain = httpx.get(f"http://localhost:{proxy.http_port}/races/?a=b", **DIRECT)
    assert plain.next_request.url.copy_with(port=proxy.port) == f"{proxy.url}/races/?a=b"


@pytest.mark.parametrize("proxy", [Nginx], indirect=True)
def test_nginx_leaves_hosts_and_sizes_for_the_site_to_judge(proxy):
    elsewhere = proxy.visitor("").http.get("/", headers={"Host": "elsewhere.example"})
    assert elsewhere.status_code == 400
    assert "elsewhere.example" in elsewhere.text

    largest = f"Content-Length: {logos.MOST_BYTES + AROUND_A_FILE}\r\nExpect: 100-continue"
    with proxy.trust.wrap_socket(socket.socket(), server_hostname="localhost") as link:
        link.connect(("127.0.0.1", proxy.port))
        link.sendall(f"POST / HTTP/1.1\r\nHost: {proxy.host}\r\n{largest}\r\n\r\n".encode())
        assert link.recv(12) == b"HTTP/1.1 100"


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
