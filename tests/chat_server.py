"""A stand-in on loopback for a chat service.

It takes Slack's and Discord's incoming webhooks, Teams's Workflows webhook, and the calls of
Matrix's client API that a sender makes with an access token. `messages` holds what a reader sees.
"""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

TOKEN = "syt_verysecrettoken"
# The id of a Discord webhook that belongs to a forum, and of a thread there.
FORUM, THREAD = "9876543210", "1122334455"


class ChatServer(ThreadingHTTPServer):
    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        s, host = "s" if tls else "", f"127.0.0.1:{self.server_port}"
        self.origin = f"http{s}://{host}"
        self.matrix_address = f"matrix{s}://{TOKEN}@{host}/#general?discovery=no"
        self.teams_address = f"{self.origin}/workflows/abc/triggers/manual/paths/invoke?sig={TOKEN}"
        self.messages, self.paths, self.is_down = [], [], False
        # While it is clear, a message is taken and not yet answered for.
        self.may_answer = threading.Event()
        self.may_answer.set()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *problem):
        self.may_answer.set()
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        path = unquote(self.path)
        self.server.paths.append(path)
        services = {"services": self._slack, "api": self._discord, "workflows": self._teams}
        service = services.get(path.split("/")[1], self._matrix)
        status, reply = (503, {}) if self.server.is_down else service(path, body or {})
        content = reply.encode() if isinstance(reply, str) else json.dumps(reply).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST = do_PUT = answer  # noqa: N815

    def _show(self, text):
        self.server.messages.append(text)
        self.server.may_answer.wait()

    def _slack(self, path, body):
        if not body.get("text") and not body.get("attachments"):
            return 400, "no_text"
        # What the notification shows.
        self._show(body.get("text", ""))
        return 200, "ok"

    def _discord(self, path, body):
        if f"/{FORUM}/" in path and f"thread_id={THREAD}" not in path:
            return 400, {"code": 220001}
        if not 0 < len(body.get("content", "")) <= 2000:
            return 400, {"code": 50035}
        self._show(body["content"])
        return 200, {"id": "1"}

    def _teams(self, path, body):
        if f"sig={TOKEN}" not in path:
            return 401, {}
        [card] = body["attachments"]
        if (body["type"], card["contentType"]) != (
            "message",
            "application/vnd.microsoft.card.adaptive",
        ):
            return 400, {}
        # As Markdown is shown.
        paragraphs = re.split(r"\n\n+", card["content"]["body"][0]["text"])
        self._show("\n".join(each.replace("\n", " ") for each in paragraphs))
        return 202, ""

    def _matrix(self, path, body):
        if self.headers.get("Authorization") != f"Bearer {TOKEN}":
            return 401, {"errcode": "M_UNKNOWN_TOKEN"}
        if path.endswith("/account/whoami"):
            return 200, {"user_id": "@tens:local", "device_id": "TENS"}
        if path.endswith("/join/#general:local"):
            return 200, {"room_id": "!general:local"}
        if path.endswith("/createRoom"):
            return 200, {"room_id": "!new:local"}
        if self.command == "PUT" and re.search("/rooms/!.*:local/send/m.room.message/", path):
            self._show(body["body"])
            return 200, {"event_id": "$1"}
        return 404, {"errcode": "M_NOT_FOUND"}

    def log_message(self, *arguments):
        pass
