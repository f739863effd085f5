import pytest

from tests.callers import Caller
from tests.organising import Cup, invitation
from tests.racing import Room


def test_a_link_leads_to_its_page_with_a_sentences_punctuation_after_it(alice, bob, clock):
    league = alice.post("leagues/", {"name": "Ours"}).json()
    links = [
        f"/races/{Room.open(clock, alice).id}/",
        f"/leagues/join/{league['invitation']}/",
        Cup(clock, Caller("boss", is_staff=True, is_superuser=True)).url,
        invitation(),
    ]
    for link in links:
        for pasted in (f"{link})", f"{link[:-1]}).", f"{link}»。", f"{link[:-1]}%3E"):
            steps = bob.client.get(pasted, follow=True).redirect_chain
            assert (link, 302) in steps, pasted


@pytest.mark.parametrize("path", ["/nowhere/)", "//example.com/)", "/api/v1/ladder/)"])
def test_no_other_address_is_guessed_at(guest, path):
    assert guest.client.get(f"http://testserver{path}").status_code == 404


def test_a_name_may_end_in_a_full_stop(guest):
    Caller("ann"), Caller("ann.")
    assert guest.client.get("/players/ann./").status_code == 200
    assert guest.client.get("/players/ann./)").url == "/players/ann./"
