"""Against an OpenID Connect provider on loopback, which issues and checks real codes and tokens."""

import re

import httpx
import pytest
from django.core import mail
from oidc_provider_mock import run_server_in_thread

from accounts.community.models import Provider
from accounts.models import AuditRecord, Player
from tests.callers import Caller
from tests.organising import invitation, set_site, tens
from tests.pages import link_in, text_of
from tests.stores import free_port

ADD = "/admin/community/provider/add/"
SECRET = "a-client-secret"


class Company:
    def __init__(self, issuer):
        self.issuer, self.http = issuer, httpx.Client(trust_env=False)

    def log_in(self, caller, person="ann", *, email="", verified=True, page="/accounts/login/"):
        """Returns the site's page on which that ends."""
        claims = {"email": email or f"{person}@acme.example", "email_verified": verified}
        self.http.put(f"{self.issuer}/users/{person}", json=claims).raise_for_status()
        button = "Log in with Acme" if page == "/accounts/login/" else "Connect Acme"
        there = caller.client.get(link_in(caller.page(page), button)).url
        consent = self.http.post(there, data={"sub": person})
        assert consent.is_redirect, consent.text[-900:]
        back = consent.headers["Location"]
        return text_of(caller.client.get(back, follow=True).text)


def set_up(boss, issuer, **more):
    fields = {"provider": "openid_connect", "name": "Acme", "client_id": "tens"}
    return boss.submit(ADD, **fields | {"new_secret": SECRET, "server_url": issuer} | more)


@pytest.fixture
def issuer(monkeypatch):
    monkeypatch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
    with run_server_in_thread() as server:
        yield f"http://localhost:{server.server_port}"


@pytest.fixture
def company(boss, issuer):
    assert set_up(boss, f"{issuer}/.well-known/openid-configuration").status_code == 302
    return Company(issuer)


def choose_name(caller, name):
    return caller.submit("/accounts/3rdparty/signup/", username=name)


def name_of(caller):
    found = re.search(r"Playing as <b><bdi>(\w+)", caller.client.get("/play/", follow=True).text)
    return found and found[1]


def test_a_guest_logs_in_keeps_their_game_and_comes_back_on_another_device(company, guest, clock):
    guest.win(clock)
    assert "Choose a name" in company.log_in(guest)
    assert "reserved" in choose_name(guest, "admin").text
    choose_name(guest, "ann")
    assert guest.standings() == [(1, "ann")]
    assert Player.objects.get(username="ann").emailaddress_set.get().verified

    phone = Caller()
    company.log_in(phone)
    assert name_of(phone) == "ann"


def test_an_address_never_takes_over_an_account(company, alice):
    alice.player.emailaddress_set.create(email="alice@acme.example", verified=True, primary=True)
    thief, herself = Caller(), Caller()
    company.log_in(thief, "eve", email="alice@acme.example", verified=False)
    choose_name(thief, "eve")
    assert name_of(thief) == "eve"
    assert not Player.objects.get(username="eve").emailaddress_set.filter(verified=True)

    assert "has that e-mail address already" in company.log_in(herself, "alice")
    assert name_of(herself) is None
    alice.submit("/accounts/reauthenticate/", password="correct horse battery")
    company.log_in(alice, "alice", page="/accounts/3rdparty/")
    company.log_in(herself, "alice")
    assert name_of(herself) == "alice"


def test_an_address_that_someone_else_only_claimed_does_not_lead_into_their_account(company):
    Caller().sign_up("squatter", email="ann@acme.example")
    ann = Caller()
    company.log_in(ann)
    choose_name(ann, "ann")
    assert name_of(ann) == "ann"


def test_a_closed_site_takes_only_the_invited_and_verified_addresses_of_its_domain(company, boss):
    tens("site", "--access", "members")
    ann, eve, mallory = Caller(), Caller(), Caller()
    assert "By invitation" in company.log_in(ann)
    ann.client.get(invitation())
    company.log_in(ann)
    choose_name(ann, "ann")
    assert ann.get("ladder/").status_code == 200

    set_site(boss, "access", members_only=True, domains="acme.example")
    assert "By invitation" in company.log_in(mallory, "mallory", email="m@elsewhere.example")
    for caller, name, verified, status in ((Caller(), "ben", True, 200), (eve, "eve", False, 403)):
        company.log_in(caller, name, verified=verified)
        choose_name(caller, name)
        assert caller.get("ladder/").status_code == status
    assert mail.outbox[-1].to == ["eve@acme.example"]


def test_a_companys_own_provider_can_admit_all_of_its_people_but_not_the_removed(boss, issuer):
    assert "Anyone in the world" in set_up(boss, "", provider="google", admits_everyone=True).text
    set_up(boss, issuer, admits_everyone=True)
    tens("site", "--access", "members")
    ann, company = Caller(), Company(issuer)
    company.log_in(ann)
    choose_name(ann, "ann")
    assert ann.get("ladder/").status_code == 200
    boss.do(Player.objects.get(username="ann"), "remove")
    assert "no longer a member" in company.log_in(ann)


def test_the_secret_is_not_shown_again_and_is_kept_when_left_empty(company, boss):
    page = f"/admin/community/provider/{Provider.objects.get().pk}/change/"
    assert SECRET not in boss.page(page) + str(AuditRecord.objects.values())
    assert "/accounts/oidc/company/login/callback/" in boss.page(page)
    assert boss.submit(page, name="Acme Ltd", client_id="tens").status_code == 302
    assert Provider.objects.get().secret == SECRET


@pytest.mark.parametrize(
    ("kind", "host"),
    [
        ("google", "accounts.google.com"),
        ("microsoft", "login.microsoftonline.com/acme.example"),
        ("github", "github.com"),
    ],
)
def test_a_ready_choice_leads_to_its_provider(boss, guest, kind, host):
    assert guest.client.get(f"/accounts/{kind}/login/").status_code == 404
    set_up(boss, "", provider=kind, tenant="acme.example")
    button = link_in(guest.page("/accounts/login/"), "Log in with Acme")
    assert guest.client.get(button).url.startswith(f"https://{host}/")


def test_a_provider_that_is_down_is_named_as_the_cause(boss, guest):
    set_up(boss, f"http://127.0.0.1:{free_port()}")
    response = guest.client.get("/accounts/oidc/company/login/")
    assert response.status_code == 502
    assert "provider cannot be reached" in response.text


def test_a_sign_up_that_was_finished_in_another_browser_makes_no_second_account(company):
    laptop, phone = Caller(), Caller()
    for caller in (laptop, phone):
        company.log_in(caller, verified=False)
    choose_name(phone, "ann")
    assert choose_name(laptop, "anne").url == "/accounts/login/"
    assert not Player.objects.filter(username="anne").exists()


def test_someone_with_no_password_logs_in_again_to_delete_their_account(company, clock):
    ann = Caller()
    company.log_in(ann, verified=False)
    choose_name(ann, "ann")
    assert ann.client.get("/accounts/delete/").status_code == 200
    clock.advance(hours=1)
    again = ann.client.get("/accounts/delete/").url
    assert again.startswith("/accounts/oidc/company/login/?next=")
    consent = company.http.post(ann.client.get(again).url, data={"sub": "ann"})
    assert ann.client.get(consent.headers["Location"]).url == "/accounts/delete/"
    ann.submit("/accounts/delete/")
    assert not Player.objects.filter(username="ann").exists()
