"""A stand-in on loopback for a chat service.

It takes Slack's and Discord's incoming webhooks, and the calls of Matrix's client API that a
sender makes with an access token.
"""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

TOKEN = "syt_verysecrettoken"


class ChatServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.matrix_address = (
            f"matrix://{TOKEN}@127.0.0.1:{self.server_port}/!room:local?discovery=no"
        )
        self.messages, self.is_down = [], False
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *problem):
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        status, reply = (503, {}) if self.server.is_down else self._reply(unquote(self.path), body)
        content = reply.encode() if isinstance(reply, str) else json.dumps(reply).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST = do_PUT = answer  # noqa: N815

    def _reply(self, path, body):
        if path.startswith("/services/"):
            self.server.messages.append(body.get("text") or body["attachments"][0]["text"])
            return 200, "ok"
        if path.startswith("/api/webhooks/"):
            self.server.messages.append(body["content"])
            return 200, {"id": "1"}
        if self.headers.get("Authorization") != f"Bearer {TOKEN}":
            return 401, {"errcode": "M_UNKNOWN_TOKEN"}
        if path.endswith("/account/whoami"):
            return 200, {"user_id": "@tens:local", "device_id": "TENS"}
        if "/join/" in path:
            return 200, {"room_id": "!room:local"}
        if self.command == "PUT" and "/rooms/!room:local/send/m.room.message/" in path:
            self.server.messages.append(body["body"])
            return 200, {"event_id": "$1"}
        return 404, {"errcode": "M_NOT_FOUND"}

    def log_message(self, *arguments):
        pass
