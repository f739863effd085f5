"""The site on loopback inside the test's process, so that a test can move its clock or break it."""

import json
import threading
from socketserver import ThreadingMixIn
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer, make_server

from tests.stores import free_port


class ThreadingServer(ThreadingMixIn, WSGIServer):
    request_queue_size = 128

    def handle_error(self, request, client_address):
        """A browser that has moved on has closed its socket, which is no fault."""


class QuietHandler(WSGIRequestHandler):
    timeout = 2

    def log_message(self, *arguments):
        pass


class LiveServer:
    def __init__(self):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.server = None
        # "refuse" answers moves with 503. "lose" applies them first.
        self.fault = None
        # Replies to moves wait while this is clear.
        self.gate = threading.Event()
        self.gate.set()
        self.moves_requests = 0
        # Replies to looks at a daily, which set the first cookies, wait while this is clear.
        self.looks = threading.Event()
        self.looks.set()
        self.looks_begun = 0
        self.sets_cookies = True
        self.bytes_sent = {}

    def start(self):
        self.server = make_server("127.0.0.1", self.port, self, ThreadingServer, QuietHandler)
        threading.Thread(target=self.server.serve_forever, args=[0.02], daemon=True).start()

    def stop(self):
        self.gate.set()
        self.looks.set()
        if self.server:
            self.server.shutdown()
            self.server.server_close()
            self.server = None

    def __call__(self, environ, start_response):
        is_write = environ["PATH_INFO"].endswith(("/moves/", "/practice/"))
        fault = self.fault if is_write else None
        if fault != "refuse":
            status, headers, body = self._answer(environ)
        if is_write:
            self.moves_requests += 1
            self.gate.wait(60)
        if "/me/daily/" in environ["PATH_INFO"]:
            self.looks_begun += 1
            self.looks.wait(60)
        if fault:
            status, headers = "503 Service Unavailable", [("Retry-After", "1")]
            body = json.dumps({"code": "unavailable", "detail": "Away."}).encode()
        if not self.sets_cookies:
            headers = [header for header in headers if header[0].lower() != "set-cookie"]
        head = sum(len(name) + len(value) + 4 for name, value in headers)
        self.bytes_sent[environ["PATH_INFO"]] = head + len(body)
        start_response(status, headers)
        return [body]

    def _answer(self, environ):
        from config.wsgi import application

        head = []
        response = application(environ, lambda *status_and_headers: head.extend(status_and_headers))
        try:
            return *head, b"".join(response)
        finally:
            getattr(response, "close", list)()
