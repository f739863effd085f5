"""What other people do while the neighbours benchmark plays. Each has a process of its own."""

import secrets
import socket
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass

import httpx

from benchmarks.client import CSRF, Seat

PASSWORD = "correct horse battery"
SECONDS_BETWEEN_CROWDS = 3
# The site may turn these people away, which is one way in which it protects its players.
TOO_BUSY = 503


@dataclass
class Others:
    port: int
    boss: Seat
    regulars: list[Seat]
    # Whose finished game has 9,974 actions.
    dawdler: Seat
    # By time.time(): the last player will have finished by then.
    until: float = 0

    def client(self, seat: Seat | None = None) -> httpx.Client:
        cookies = {"csrftoken": CSRF} | ({"sessionid": seat.login} if seat else {})
        url = f"http://127.0.0.1:{self.port}"
        return httpx.Client(
            base_url=url, cookies=cookies, verify=False, trust_env=False, timeout=90
        )

    def repeat(self, work: Callable[[int], None], at_once: int, rest: float = 0) -> None:
        with ThreadPoolExecutor(at_once) as pool:
            while time.time() < self.until:
                list(pool.map(work, range(at_once)))
                time.sleep(rest)


def _submit(client: httpx.Client, path: str, **fields: str) -> None:
    fields["csrfmiddlewaretoken"] = client.cookies["csrftoken"]
    while (reply := client.post(path, data=fields)).status_code == TOO_BUSY:
        time.sleep(1)
    if reply.status_code != httpx.codes.FOUND:
        raise RuntimeError(f"{path}: {reply.status_code}")


def sign_ups(others: Others) -> None:
    def sign_up_and_log_in(number: int) -> None:
        name = f"n{secrets.token_hex(8)}"
        fields = {"password1": PASSWORD, "password2": PASSWORD}
        with others.client() as first, others.client() as second:
            email = f"{name}@example.com"
            _submit(first, "/accounts/signup/", username=name, email=email, **fields)
            _submit(second, "/accounts/login/", login=name, password=PASSWORD)

    others.repeat(sign_up_and_log_in, 30, SECONDS_BETWEEN_CROWDS)


def stalled_senders(others: Others) -> None:
    head = b"POST /api/v1/sessions/ HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 99\r\n\r\n{"

    def stall(_: int) -> None:
        with ExitStack() as exits:
            for _ in range(200):
                link = exits.enter_context(socket.create_connection(("127.0.0.1", others.port)))
                link.sendall(head)
            time.sleep(max(0, min(9, others.until - time.time())))

    others.repeat(stall, 1)


def _load_six_at_once(others: Others, seats: list[Seat], paths: list[str]) -> None:
    def load(number: int) -> None:
        with others.client(seats[number % len(seats)]) as client:
            if (reply := client.get(paths[number % len(paths)])).status_code != TOO_BUSY:
                reply.raise_for_status()

    others.repeat(load, 6)


def exports(others: Others) -> None:
    _load_six_at_once(others, others.regulars[3:], ["/api/v1/me/export/"])


def reviews(others: Others) -> None:
    result = f"/results/{others.dawdler.session}/"
    pages = [result, f"{result}review/", f"{result}preview.png", f"/api/v1{result}replay/"]
    _load_six_at_once(others, [others.dawdler], pages)


def ban(others: Others) -> None:
    with others.client(others.boss) as client:
        path = f"/admin/accounts/player/{others.regulars[2].player}/do/ban/"
        _submit(client, path, reason="Benchmark")


def deletion(others: Others) -> None:
    with others.client(others.regulars[1]) as client:
        _submit(client, "/accounts/reauthenticate/", password=PASSWORD)
        _submit(client, "/accounts/delete/")


ALL = (sign_ups, stalled_senders, exports, reviews, ban, deletion)
