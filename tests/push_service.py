"""A stand-in on loopback for a browser's push service, and for the browser that decrypts.

It checks what RFC 8030 (the TTL header, 201, and 404 or 410 once a subscription has ended),
RFC 8291 (aes128gcm) and RFC 8292 (a VAPID token for its own origin) ask of a sender. Like
Apple's, it also refuses a TTL of 0, and a contact at a name that the internet does not have.
"""

import json
import os
import re
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

ANY_LOOPBACK_PORT = r"http://127\.0\.0\.1:\d+"


def encoded(raw):
    return urlsafe_b64encode(raw).decode().rstrip("=")


def decoded(text):
    return urlsafe_b64decode(f"{text}==")


def public_key(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


class Browser:
    def __init__(self, endpoint, server_key):
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.point = self.key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        keys = {"p256dh": encoded(self.point), "auth": encoded(self.auth)}
        self.subscription = {"endpoint": endpoint, "keys": keys}
        self.server_key, self.messages, self.status = server_key, [], 201

    def decrypt(self, body):
        salt, sender, sealed = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self.key.exchange(ec.ECDH(), public_key(sender))
        info = b"WebPush: info\0" + self.point + sender
        secret = HKDF(hashes.SHA256(), 32, self.auth, info).derive(shared)
        key = HKDF(hashes.SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(hashes.SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        return json.loads(AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")[:-1])


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.origin, self.browsers, self.paths = f"http://127.0.0.1:{self.server_port}", {}, []
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *problem):
        self.shutdown()
        self.server_close()

    def new_browser(self, server_key):
        path = f"/push/{len(self.browsers)}"
        self.browsers[path] = Browser(self.origin + path, server_key)
        return self.browsers[path]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.paths.append(self.path)
        browser = self.server.browsers[self.path]
        body = self.rfile.read(int(self.headers["Content-Length"]))
        status = self.refusal(browser, body) or browser.status
        if status == 201:
            browser.messages.append(browser.decrypt(body))
        self.send_response(status)
        self.send_header("Location", f"{self.server.origin}/elsewhere")
        self.send_header("Content-Length", "0")
        self.end_headers()

    def refusal(self, browser, body):
        if int(self.headers.get("TTL", 0)) <= 0 or self.headers["Content-Encoding"] != "aes128gcm":
            return 400
        try:
            self.check_token(browser.server_key)
        except (AssertionError, InvalidSignature):
            return 403
        return 413 if len(body) > 4096 else None

    def check_token(self, server_key):
        scheme, _, rest = self.headers["Authorization"].partition(" ")
        fields = dict(field.strip().split("=", 1) for field in rest.split(","))
        assert (scheme, fields["k"]) == ("vapid", server_key)
        signed, _, signature = fields["t"].rpartition(".")
        raw = decoded(signature)
        der = utils.encode_dss_signature(int.from_bytes(raw[:32]), int.from_bytes(raw[32:]))
        public_key(decoded(server_key)).verify(der, signed.encode(), ec.ECDSA(hashes.SHA256()))
        claims = json.loads(decoded(signed.partition(".")[2]))
        assert claims["aud"] == self.server.origin
        assert claims["sub"].startswith(("mailto:", "https:"))
        assert not re.search(r"[@/.](localhost|local|invalid|[\d.]+)$|@[^.]*$", claims["sub"])
        assert time.time() < claims["exp"] <= time.time() + 24 * 60 * 60

    def log_message(self, *arguments):
        pass
