import pytest
from django.test import Client

from games.models import GameSession
from tests.boards import DECK
from tests.callers import error_of


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("{", "JSON parse error"),
        (b'{"variant": "\xff"}', "JSON parse error"),
        ("[" * 100_000, "nested too deeply"),
        ("[]", "must be a JSON object"),
        ("null", "must be a JSON object"),
        ({}, "variant: This field is required."),
        ({"variant": "twelves"}, "variant: Unknown variant: use tens, tens-open"),
        ('{"variant": "\\ud800"}', "Unknown variant"),
        ({"variant": ["tens"]}, "Unknown variant"),
        ({"variant": "tens", "daily": "perhaps"}, "daily: Must be a valid boolean."),
        ({"variant": "tens", "deck": "5H 7H"}, "deck: Expected a list"),
        ({"variant": "tens", "deck": []}, "this one has 0"),
        ({"variant": "tens", "deck": [None] * 52}, "deck[0]: This field may not be null."),
        ({"variant": "tens", "deck": ["5H"] * 52}, "5 of hearts more than once"),
        ({"variant": "tens", "daily": True, "deck": DECK}, "send daily or deck"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_start_is_refused_with_its_cause(guest, body, cause):
    response = guest.post("sessions/", body)
    assert (response.status_code, set(response.json())) == (400, {"code", "detail"})
    assert cause in response.json()["detail"]
    assert not GameSession.objects.exists()


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"moves": ["hint"]}, "version: This field is required."),
        ({"version": False, "moves": ["hint"]}, "version: A valid integer"),
        ({"version": 0.5, "moves": ["hint"]}, "version: A valid integer"),
        ({"version": 0, "moves": "hint"}, "moves: Expected a list"),
        ({"version": 0, "moves": []}, "at least one move"),
        ({"version": 0, "moves": ["hint"] * 201}, "200 moves at most"),
        ({"version": 0, "moves": ["hint", "pair 7H"]}, "moves[1]: 'pair 7H' is not a move"),
        ({"version": 0, "moves": ["park \x00"]}, "moves[0]"),
        ({"version": 0, "moves": [7]}, "is not a move"),
        ({"version": 0, "moves": [{}]}, "moves[0]: Not a valid string."),
    ],
)
def test_bad_moves_are_refused_with_their_cause(alice, body, cause):
    before = alice.start()
    response = alice.post(f"sessions/{before['id']}/moves/", body)
    assert (response.status_code, set(response.json())) == (400, {"code", "detail"})
    assert cause in response.json()["detail"]
    assert alice.reread() == before


def test_two_hundred_moves_fit_in_a_request(alice):
    alice.start()
    assert alice.send(*["pair 7H 3S", "undo"] * 100).json()["undos"] == 100


def test_a_body_over_256_kb_is_too_large(guest):
    body = '{"variant": "tens"}'
    assert guest.post("sessions/", body.ljust(256 * 1024)).status_code == 201
    assert error_of(guest.post("sessions/", body.ljust(256 * 1024 + 1))) == (413, "too_large")


def test_even_a_visitors_write_needs_the_csrf_token(daily):
    visitor = Client(enforce_csrf_checks=True)
    visitor.get("/")
    response = visitor.post("/api/v1/sessions/", {"variant": "tens"}, "application/json")
    assert error_of(response) == (403, "csrf_failed")


def test_wrong_routes_methods_and_types_get_the_same_shape(guest):
    assert error_of(guest.get("sessions/7/")) == (404, "not_found")
    assert error_of(guest.get("sessions/")) == (405, "method_not_allowed")
    text = guest.client.post("/api/v1/sessions/", "tens", "text/plain", headers=guest.csrf)
    assert error_of(text) == (415, "unsupported_media_type")
