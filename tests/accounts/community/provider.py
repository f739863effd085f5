"""A stand-in on loopback for a company's OpenID Connect provider, with real codes and tokens.

It refuses a log-in with no PKCE (RFC 7636), a wrong secret or redirect address, and a secret that
is sent in another way than the one that the client was registered with (OpenID Connect Core, 9).
"""

import json
import threading
from urllib.parse import parse_qs, urlsplit

import flask
import httpx
import oidc_provider_mock
from authlib.oauth2.rfc7636 import create_s256_code_challenge
from werkzeug.serving import make_server

from tests.pages import link_in, text_of

BASIC, IN_THE_BODY = "client_secret_basic", "client_secret_post"
CALLBACK = "http://testserver/accounts/oidc/company/login/callback/"


class Company:
    def __init__(self):
        app = oidc_provider_mock.app(require_client_registration=True)
        app.before_request(self._require_pkce)
        app.after_request(self._amend)
        self.server = make_server("127.0.0.1", 0, app, threaded=True)
        self.issuer = f"http://localhost:{self.server.server_port}"
        self.http, self.challenges = httpx.Client(trust_env=False), {}
        # The ways of sending a secret that it lists. With none, Basic is meant.
        self.lists = []
        threading.Thread(target=self.server.serve_forever, args=[0.02], daemon=True).start()

    def _require_pkce(self):
        request = flask.request
        if (
            request.path.endswith("/authorize")
            and request.args.get("code_challenge_method") != "S256"
        ):
            return {"error": "invalid_request"}, 400
        if request.path.endswith("/token"):
            proof = create_s256_code_challenge(request.form.get("code_verifier", ""))
            if proof != self.challenges.get(request.form["code"]):
                return {"error": "invalid_grant"}, 400
        return None

    def _amend(self, response):
        for code in parse_qs(urlsplit(response.location or "").query).get("code", []):
            self.challenges[code] = flask.request.args["code_challenge"]
        if flask.request.path.endswith("/openid-configuration") and self.lists:
            listed = {"token_endpoint_auth_methods_supported": self.lists}
            response.data = json.dumps(response.json | listed)
        return response

    def register(self, method=BASIC):
        """Returns what the admin's form asks for."""
        wish = {"redirect_uris": [CALLBACK], "token_endpoint_auth_method": method}
        client = self.http.post(f"{self.issuer}/oauth2/clients", json=wish).json()
        return {"client_id": client["client_id"], "new_secret": client["client_secret"]}

    def log_in(self, caller, person="ann", *, email="", verified=True, page="/accounts/login/"):
        """Returns the site's page on which that ends."""
        claims = {"email": email or f"{person}@acme.example", "email_verified": verified}
        self.http.put(f"{self.issuer}/users/{person}", json=claims).raise_for_status()
        button = "Connect Acme" if page == "/accounts/3rdparty/" else "Log in with Acme"
        there = caller.client.get(link_in(caller.page(page), button)).url
        consent = self.http.post(there, data={"sub": person})
        assert consent.is_redirect, consent.text[-900:]
        return text_of(caller.client.get(consent.headers["Location"], follow=True).text)
