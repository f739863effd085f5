"""A site behind each proxy that the manual describes, with the manual's settings and files."""

import re
import ssl
import subprocess
from contextlib import contextmanager

import httpx
import trustme

from tests import programs
from tests.drills import manual
from tests.drills.players import Player
from tests.sites import Site
from tests.stores import free_port, wait_for

# Only so that Caddy keeps to loopback and to its own certificates.
LOCAL_CADDY = """{{
    admin off
    default_bind 127.0.0.1
    http_port {http_port}
    local_certs
    skip_install_trust
}}
"""
# In the place of /etc/nginx/nginx.conf: one process, which keeps to its own folder.
LOCAL_NGINX = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    access_log off;
    gzip on;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    scgi_temp_path scgi;
    uwsgi_temp_path uwsgi;
    include tens.conf;
}
"""


class Proxy:
    def __init__(self, folder):
        self.folder, self.port, self.http_port = folder, free_port(), free_port()
        self.host = f"localhost:{self.port}"
        self.url = manual.setting("TENS_PUBLIC_URL", like="tens.example.com")
        self.url = self.url.replace("tens.example.com", self.host)
        self.site = Site(
            folder,
            role="web",
            DJANGO_SETTINGS_MODULE="tests.streaming_site",
            TENS_WEB_PROCESSES="1",
            TENS_PUBLIC_URL=self.url,
            TENS_TRUSTED_PROXIES=manual.setting("TENS_TRUSTED_PROXIES"),
        ).with_a_head_start()

    @contextmanager
    def running(self):
        homes = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(self.folder))
        with self.site, subprocess.Popen(self.set_up(), cwd=self.folder, env=homes) as process:
            try:
                despite = [OSError, httpx.HTTPError]
                wait_for(lambda: self.visitor("").http.get("/"), "the proxy", despite=despite)
                yield self
            finally:
                process.kill()

    @property
    def trust(self):
        return ssl.create_default_context(cafile=self.folder / self.authority)

    def visitor(self, name, address="127.0.0.1"):
        player = Player(self.site.url, name)
        player.http = httpx.Client(
            base_url=self.url,
            headers={"Origin": self.url},
            transport=httpx.HTTPTransport(verify=self.trust, local_address=address),
            timeout=60,
        )
        return player


class Caddy(Proxy):
    authority = "caddy/pki/authorities/local/root.crt"

    def set_up(self):
        [theirs] = re.findall(r"```caddyfile\n(.*?)```", manual.text(), re.S)
        ours = {":8000": f":{self.site.port}", "tens.example.com": self.host}
        local = LOCAL_CADDY.format(http_port=self.http_port)
        (self.folder / "Caddyfile").write_text(local + manual.with_our_own(theirs, ours))
        return [programs.find("caddy"), "run"]


class Nginx(Proxy):
    authority = "authority.pem"

    def set_up(self):
        authority = trustme.CA()
        authority.cert_pem.write_to_path(self.folder / self.authority)
        issued = authority.issue_cert("localhost")
        issued.cert_chain_pems[0].write_to_path(self.folder / "fullchain.pem")
        issued.private_key_pem.write_to_path(self.folder / "privkey.pem")
        ours = {
            "/etc/letsencrypt/live/tens.example.com": self.folder,
            "tens.example.com": "localhost",
            ":8000": f":{self.site.port}",
            "listen 80": f"listen 127.0.0.1:{self.http_port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
        }
        theirs = manual.linked_file("nginx.conf").read_text()
        (self.folder / "tens.conf").write_text(manual.with_our_own(theirs, ours))
        (self.folder / "nginx.conf").write_text(LOCAL_NGINX)
        return [programs.find("nginx"), "-e", "stderr", "-p", self.folder, "-c", "nginx.conf"]
