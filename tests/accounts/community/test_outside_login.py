"""Against an OpenID Connect provider on loopback, which issues and checks real codes and tokens."""

import re

import pytest
from django.core import mail

from accounts.community.models import Provider
from accounts.models import AuditRecord, Player
from tests.accounts.community.provider import BASIC, CALLBACK, IN_THE_BODY, Company
from tests.callers import Caller
from tests.organising import invitation, set_site, tens
from tests.pages import link_in
from tests.stores import free_port

ADD = "/admin/community/provider/add/"
SECRET = "a-client-secret"


def set_up(boss, issuer, **more):
    fields = {"provider": "openid_connect", "name": "Acme", "client_id": "tens"}
    return boss.submit(ADD, **fields | {"new_secret": SECRET, "server_url": issuer} | more)


@pytest.fixture
def acme(monkeypatch):
    monkeypatch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
    company = Company()
    yield company
    company.server.shutdown()


@pytest.fixture
def company(boss, acme):
    discovery = f"{acme.issuer}/.well-known/openid-configuration"
    assert set_up(boss, discovery, **acme.register()).status_code == 302
    return acme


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


def test_a_companys_own_provider_can_admit_all_of_its_people_but_not_the_removed(boss, acme):
    assert "Anyone in the world" in set_up(boss, "", provider="google", admits_everyone=True).text
    set_up(boss, acme.issuer, admits_everyone=True, **acme.register())
    tens("site", "--access", "members")
    ann, company = Caller(), acme
    company.log_in(ann)
    choose_name(ann, "ann")
    assert ann.get("ladder/").status_code == 200
    boss.do(Player.objects.get(username="ann"), "remove")
    assert "no longer a member" in company.log_in(ann)


def test_the_secret_is_not_shown_again_and_is_kept_when_left_empty(company, boss):
    page = f"/admin/community/provider/{Provider.objects.get().pk}/change/"
    secret = Provider.objects.get().secret
    assert secret not in boss.page(page) + str(AuditRecord.objects.values())
    assert "/accounts/oidc/company/login/callback/" in boss.page(page)
    assert boss.submit(page, name="Acme Ltd", client_id="tens").status_code == 302
    assert Provider.objects.get().secret == secret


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
    assert "Delete for good" in company.log_in(ann, page=ann.client.get("/accounts/delete/").url)
    ann.submit("/accounts/delete/")
    assert not Player.objects.filter(username="ann").exists()


def test_someone_with_no_password_changes_their_e_mail_by_a_link_to_the_provider(company, clock):
    ann = Caller()
    company.log_in(ann)
    choose_name(ann, "ann")
    clock.advance(hours=1)
    # A browser would stop at a redirect to the provider, so this has to be a page of the site.
    page = ann.submit("/accounts/email/", email="new@example.com", action_add="").url
    assert not mail.outbox
    assert "new@example.com is not verified yet" in company.log_in(ann, page=page)
    assert [each.to for each in mail.outbox] == [["new@example.com"]]


@pytest.mark.parametrize("listed", [[], [BASIC, IN_THE_BODY]])
@pytest.mark.parametrize("wanted", [BASIC, IN_THE_BODY])
def test_the_secret_goes_the_way_that_the_provider_wants(boss, acme, guest, listed, wanted):
    acme.lists = listed
    set_up(boss, acme.issuer, **acme.register(wanted))
    assert "Choose a name" in acme.log_in(guest)


def test_a_failure_is_logged_and_only_a_wrong_secret_is_blamed_on_the_secret(
    company, guest, caplog
):
    state = guest.client.get("/accounts/oidc/company/login/").url.partition("state=")[2]
    refused = f"{CALLBACK}?error=invalid_scope&error_description=No+email&state={state}"
    assert "with the code “invalid_scope”" in guest.client.get(refused).text
    assert "'invalid_scope' 'No email'" in caplog.text
    assert "too long ago" in guest.client.get(refused).text

    Provider.objects.update(secret=SECRET)
    assert "does not accept this site’s client ID or secret" in company.log_in(guest)
    assert "invalid_client" in caplog.text
    assert SECRET not in caplog.text


def test_microsoft_needs_its_tenant(boss):
    assert "needs your directory’s ID" in set_up(boss, "", provider="microsoft").text
    assert set_up(boss, "", provider="microsoft", tenant="common").status_code == 302


def test_only_a_verified_address_learns_that_a_name_is_taken(company, boss):
    set_site(boss, "access", members_only=True, domains="acme.example")
    for person, verified in (("ann", True), ("eve", False)):
        company.log_in(caller := Caller(), person, verified=verified)
        assert ("That name is taken" in choose_name(caller, "boss").text) == verified
